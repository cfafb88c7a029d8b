package org.wavemu.kernels.object;

/** The values that a kernel can ask to have in its first SGPRs, in the order they are placed. */
public enum UserSgpr {
  PRIVATE_SEGMENT_BUFFER(4, DescriptorField.USER_SGPR_PRIVATE_SEGMENT_BUFFER),
  DISPATCH_PTR(2, DescriptorField.USER_SGPR_DISPATCH_PTR),
  QUEUE_PTR(2, DescriptorField.USER_SGPR_QUEUE_PTR),
  KERNARG_SEGMENT_PTR(2, DescriptorField.USER_SGPR_KERNARG_SEGMENT_PTR),
  DISPATCH_ID(2, DescriptorField.USER_SGPR_DISPATCH_ID),
  FLAT_SCRATCH_INIT(2, DescriptorField.USER_SGPR_FLAT_SCRATCH_INIT),
  PRIVATE_SEGMENT_SIZE(1, DescriptorField.USER_SGPR_PRIVATE_SEGMENT_SIZE);

  private final int dwords;
  final DescriptorField enable;

  UserSgpr(int dwords, DescriptorField enable) {
    this.dwords = dwords;
    this.enable = enable;
  }

  public int dwords() {
    return dwords;
  }
}
