package org.wavemu.emulator.timing.issue;

/**
 * What an instruction takes, in cycles for one pass.
 *
 * @param issue how long the wave can issue nothing else
 * @param busy how long the vector ALU, or any other unit, is taken
 * @param beside how long a unit that works beside the vector ALU is taken
 * @param latency until another vector instruction can use the result
 * @param twoPasses whether a wave64 runs it as two halves, and skips one that has no active lane
 */
public record Cost(Unit unit, int issue, int busy, int beside, int latency, boolean twoPasses) {
  /** An instruction that holds its wave and its unit equally long. */
  static Cost of(Unit unit, int cycles) {
    return new Cost(unit, cycles, cycles, 0, cycles, false);
  }
}
