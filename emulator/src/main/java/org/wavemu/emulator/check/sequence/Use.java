package org.wavemu.emulator.check.sequence;

/** What an instruction does with a register. */
public enum Use {
  /** It writes it, as an operand. */
  RESULT,
  /** It writes it without naming it, as {@code v_cmpx} does EXEC. */
  IMPLIED_RESULT,
  FIRST_SOURCE,
  SECOND_SOURCE,
  /** The third source, which is matrix C of a matrix instruction. */
  THIRD_SOURCE,
  /** An address, a descriptor, a sparse matrix's index, or the condition of a branch. */
  OTHER_SOURCE,
  /** The scale of a matrix. */
  SCALE,
  /** The data of a store or an atomic. */
  DATA,
  /** A lane mask that chooses between values. */
  MASK,
  CARRY_IN,
  /** The old value of a result, part of which stays. */
  KEPT,
  /** EXEC, as a memory instruction reads it without naming it. */
  IMPLIED_EXEC,
  /** VCC or EXEC, read as {@code vccz} or {@code execz}. */
  ZERO_FLAG,
  /** The hardware register of {@code s_getreg} or {@code s_setreg}. */
  HARDWARE_REGISTER;

  public boolean writes() {
    return this == RESULT || this == IMPLIED_RESULT;
  }
}
