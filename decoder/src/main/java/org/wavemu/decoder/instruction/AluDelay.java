package org.wavemu.decoder.instruction;

/**
 * The operand of {@code s_delay_alu}. An id is 0 for no dependency, 1 to 4 for {@code VALU_DEP_n},
 * 5 to 7 for {@code TRANS32_DEP_n}, 8 for {@code FMA_ACCUM_CYCLE_1} and 9 to 11 for {@code
 * SALU_CYCLE_n}.
 *
 * @param first the id for the next instruction
 * @param skip how many instructions after that one {@code second} applies; 0 is the same one
 */
public record AluDelay(int first, int skip, int second) {
  /** Unpacks {@link Modifier#SIMM16}. */
  public static AluDelay unpack(int bits) {
    return new AluDelay(bits & 15, bits >> 4 & 7, bits >> 7 & 15);
  }

  int pack() {
    return second << 7 | skip << 4 | first;
  }
}
