package org.wavemu.emulator.check.sequence;

/**
 * What one check remembers of the instructions that a wave has run. It is an immutable value, and
 * forgets whatever can no longer matter, so that a loop soon meets only ledgers it has met before.
 */
public interface Ledger {
  /** The ledger after one more instruction. What that seems to do wrong goes to {@code walk}. */
  Ledger after(Operation next, Walk walk);

  /** The places of the lane masks that this still refers to, as bits. See {@link Walk#lanes}. */
  default long masksInUse() {
    return 0;
  }
}
