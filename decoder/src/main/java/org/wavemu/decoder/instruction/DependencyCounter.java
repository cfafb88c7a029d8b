package org.wavemu.decoder.instruction;

/** The fields of {@code s_waitcnt_depctr} ({@code s_wait_alu}). All ones means no wait. */
public enum DependencyCounter {
  HOLD_CNT(7, 1),
  SA_SDST(0, 1),
  VA_VDST(12, 4),
  VA_SDST(9, 3),
  VA_SSRC(8, 1),
  VA_VCC(1, 1),
  VM_VSRC(2, 3);

  private final int shift;
  private final int width;

  DependencyCounter(int shift, int width) {
    this.shift = shift;
    this.width = width;
  }

  /** This field of {@link Modifier#SIMM16}. */
  public int unpack(int bits) {
    return bits >> shift & maximum();
  }

  /** The value that does not wait. */
  public int maximum() {
    return (1 << width) - 1;
  }

  int pack(int value) {
    return value << shift;
  }
}
