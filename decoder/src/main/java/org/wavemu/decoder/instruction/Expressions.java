package org.wavemu.decoder.instruction;

import java.util.OptionalLong;

/** Evaluates whatever stands for an integer in an instruction and is not a plain number. */
@FunctionalInterface
public interface Expressions {
  /** Knows no symbols and no arithmetic. */
  Expressions NONE = expression -> OptionalLong.empty();

  /**
   * The value of text such as {@code size * 4}, or nothing if it is an address or not defined yet.
   * Then a branch target or a literal becomes a {@link Fixup}, and anything else is an error.
   *
   * @throws org.wavemu.decoder.InputException if the text is not an expression
   */
  OptionalLong evaluate(String expression);
}
