package org.wavemu.kernels.assembly;

import java.util.List;

/** An expression as it was written, kept until the symbols in it are defined. */
sealed interface Expression {
  record Constant(long value) implements Expression {}

  /** A symbol, with the specifier after it such as {@code @rel32@lo}, which may be empty. */
  record Reference(SymbolEntry symbol, String specifier) implements Expression {}

  record Binary(Operator operator, Expression left, Expression right) implements Expression {}

  /** One of the functions in which clang writes a kernel's register counts. */
  record Call(String function, List<Expression> arguments) implements Expression {}
}
