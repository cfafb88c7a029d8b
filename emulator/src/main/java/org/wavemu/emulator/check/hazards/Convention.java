package org.wavemu.emulator.check.hazards;

import org.wavemu.emulator.check.sequence.Operation;
import org.wavemu.emulator.check.sequence.Trait;
import org.wavemu.emulator.check.waits.Counters;
import org.wavemu.emulator.check.waits.Queue;

/**
 * Whether a wave's functions follow LLVM's calling convention, as far as it has shown.
 *
 * <p>LLVM looks for hazards within one function at a time, so its code breaks the rules across
 * calls and returns. No harm has been shown, and a jump takes longer than its one wait state. So
 * hazards end at a jump in such code, and carry on across it in any other. A compiled function
 * gives itself away by waiting for all loads at its entry.
 */
enum Convention {
  UNKNOWN,
  /** The last instruction was a jump. */
  JUMPED,
  COMPILED;

  Convention after(Operation next, Counters counters) {
    if (this == COMPILED || (this == JUMPED && waitsForAllLoads(next, counters))) {
      return COMPILED;
    }
    return next.is(Trait.JUMP) ? JUMPED : UNKNOWN;
  }

  /** Whether the instruction that led here from {@code before} ends all hazards. */
  boolean forgetsAt(Convention before, Operation next) {
    return this == COMPILED && (before == JUMPED || next.is(Trait.JUMP));
  }

  private static boolean waitsForAllLoads(Operation next, Counters counters) {
    return counters.limit(next.instruction(), Queue.VECTOR_LOAD) == 0
        && counters.limit(next.instruction(), Queue.LDS) == 0;
  }
}
