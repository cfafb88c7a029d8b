package org.wavemu.emulator.access;

/** What an atomic makes of a value in memory. It is pure, since a contended one is retried. */
public interface Update {
  /**
   * The new value. Words arrive sign-extended, and only the low half of a word result counts.
   *
   * @param second the value that a compare-and-swap expects; 0 if there is one operand only
   */
  long apply(long old, long data, long second);

  /** The same update as an object whose own method does the work, which the JIT can inline. */
  default Update rule() {
    return this;
  }
}
