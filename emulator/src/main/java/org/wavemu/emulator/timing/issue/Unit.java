package org.wavemu.emulator.timing.issue;

/** The part of a SIMD that takes an instruction. Waves compete for each part separately. */
public enum Unit {
  VECTOR,
  TRANSCENDENTAL,
  MATRIX,
  SCALAR,
  SCALAR_MEMORY,
  VECTOR_MEMORY,
  LDS,
  BRANCH,
  BARRIER,
  /** Waits, nops and messages, which take a turn of their wave and no unit. */
  CONTROL,
  /** {@code s_delay_alu} and {@code s_wait_alu}, which take no turn. */
  HINT;

  /** Its place in an array with an entry for each. */
  @SuppressWarnings("EnumOrdinal")
  int index() {
    return ordinal();
  }

  public boolean isVectorAlu() {
    return compareTo(MATRIX) <= 0;
  }

  public boolean isMemory() {
    return this == SCALAR_MEMORY || this == VECTOR_MEMORY || this == LDS;
  }
}
