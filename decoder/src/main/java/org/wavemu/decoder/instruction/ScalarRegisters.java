package org.wavemu.decoder.instruction;

/** One numbering of the scalar registers for all generations. {@code sN} is number N. */
public final class ScalarRegisters {
  /** The number of general registers, {@code s0} to {@code s105}. */
  public static final int GENERAL_COUNT = 106;

  public static final int VCC_LO = 106;
  public static final int VCC_HI = 107;

  /** The first of {@code ttmp0} to {@code ttmp15}. */
  public static final int TTMP0 = 108;

  public static final int M0 = 124;

  /** Reads as zero and ignores writes. Operands that name it are of kind {@code NULL}. */
  public static final int NULL = 125;

  public static final int EXEC_LO = 126;
  public static final int EXEC_HI = 127;
  public static final int FLAT_SCRATCH_LO = 128;
  public static final int FLAT_SCRATCH_HI = 129;
  public static final int XNACK_MASK_LO = 130;
  public static final int XNACK_MASK_HI = 131;
  public static final int TBA_LO = 132;
  public static final int TBA_HI = 133;
  public static final int TMA_LO = 134;
  public static final int TMA_HI = 135;

  /** Every number is below this. */
  public static final int COUNT = 136;

  private ScalarRegisters() {}

  /** The name of one register, such as {@code s4} or {@code vcc_lo}. */
  public static String name(int number) {
    if (number < GENERAL_COUNT) {
      return "s" + number;
    } else if (number >= TTMP0 && number < M0) {
      return "ttmp" + (number - TTMP0);
    } else if (number == M0 || number == NULL) {
      return number == M0 ? "m0" : "null";
    }
    return pairName(number & ~1) + (number % 2 == 0 ? "_lo" : "_hi");
  }

  /** The name of the special pair that starts at this number. */
  static String pairName(int number) {
    return switch (number) {
      case VCC_LO -> "vcc";
      case EXEC_LO -> "exec";
      case FLAT_SCRATCH_LO -> "flat_scratch";
      case XNACK_MASK_LO -> "xnack_mask";
      case TBA_LO -> "tba";
      case TMA_LO -> "tma";
      default -> throw new IllegalArgumentException("no register pair at " + number);
    };
  }
}
