package org.wavemu.emulator.meaning.alu;

/** The arithmetic of an instruction: a result from its sources, with nothing written. */
@FunctionalInterface
interface Operation {
  Result apply(Sources in);

  /** A function of three values, as {@code BinaryOperator} is of two. */
  @FunctionalInterface
  interface Ternary<T> {
    T apply(T a, T b, T c);
  }
}
