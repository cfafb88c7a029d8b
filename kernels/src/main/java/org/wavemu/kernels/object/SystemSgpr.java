package org.wavemu.kernels.object;

/** The values that can follow the user SGPRs, one register each, in the order they are placed. */
public enum SystemSgpr {
  WORKGROUP_ID_X(DescriptorField.SYSTEM_SGPR_WORKGROUP_ID_X),
  WORKGROUP_ID_Y(DescriptorField.SYSTEM_SGPR_WORKGROUP_ID_Y),
  WORKGROUP_ID_Z(DescriptorField.SYSTEM_SGPR_WORKGROUP_ID_Z),
  WORKGROUP_INFO(DescriptorField.SYSTEM_SGPR_WORKGROUP_INFO),
  /** Never enabled where flat scratch is architected. */
  PRIVATE_SEGMENT_WAVE_OFFSET(DescriptorField.SYSTEM_SGPR_PRIVATE_SEGMENT_WAVEFRONT_OFFSET);

  final DescriptorField enable;

  SystemSgpr(DescriptorField enable) {
    this.enable = enable;
  }
}
