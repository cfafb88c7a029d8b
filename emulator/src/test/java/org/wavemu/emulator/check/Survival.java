package org.wavemu.emulator.check;

/** What became of a mutant. Of two reasons for which one survived, the later here is told. */
enum Survival {
  CAUGHT,
  /** No register in flight was touched, and no two waves touched the same bytes. */
  NOTHING_DEPENDS,
  /** It breaks a rule, but on a path that this run did not take. */
  PATH_NOT_TAKEN,
  OTHER_LANES,
  OTHER_HALF,
  LANDS_IN_ORDER,
  /** A flat load went to memory, and the wait was for LDS. */
  FLAT_WENT_ELSEWHERE,
  /** It ends a clause, which matters only with XNACK on. */
  CLAUSE_BREAK,
  /** LLVM is stricter than the manual, or the kernel wrote the instruction itself. */
  STRICTER_THAN_MANUAL,
  /** Around calls, LLVM takes it that the VALU has read every SGPR. */
  CALLING_CONVENTION,
  /** It aligns a loop, pads a branch, or comes before the message that frees the VGPRs. */
  PADDING,
  /** It survived, and no reason is known. */
  MISSED;

  static Survival graver(Survival one, Survival other) {
    return one.compareTo(other) > 0 ? one : other;
  }
}
