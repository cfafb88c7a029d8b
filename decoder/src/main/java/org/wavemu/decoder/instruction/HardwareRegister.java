package org.wavemu.decoder.instruction;

/**
 * The bits of a hardware register that {@code s_getreg} and {@code s_setreg} name.
 *
 * @param id the register's number on its target; MODE is 1 and STATUS is 2 on all of them
 */
public record HardwareRegister(int id, int offset, int width) {
  /** Unpacks {@link Modifier#SIMM16}. */
  public static HardwareRegister unpack(int bits) {
    return new HardwareRegister(bits & 63, bits >> 6 & 31, (bits >> 11 & 31) + 1);
  }

  int pack() {
    return (width - 1) << 11 | offset << 6 | id;
  }
}
