package org.wavemu.emulator.lanes;

/**
 * What an operation does to one lane. It is pure, and never throws: it also runs on the leftovers
 * in inactive lanes. Words arrive sign-extended, and only the low half of a word result counts.
 */
@FunctionalInterface
public interface LaneFunction {
  int MAX_INPUTS = 4;

  long apply(long a, long b, long c, long d);
}
