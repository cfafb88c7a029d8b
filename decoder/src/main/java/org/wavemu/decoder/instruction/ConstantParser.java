package org.wavemu.decoder.instruction;

import java.util.OptionalLong;
import org.wavemu.decoder.instruction.Operand.Kind;

/** Reads a constant, and chooses between an inline constant and a literal of 32 or 64 bits. */
final class ConstantParser {
  private final Encoding out;
  private final Cursor text;
  private final Role role;
  private final ValueType type;
  private final int column;
  private final boolean forcedNarrow;
  private final boolean forcedWide;
  private boolean writtenAsFloat;
  private String expression = "";

  ConstantParser(Encoding out, Role role, ValueType type) {
    this.out = out;
    this.text = out.text();
    this.role = role;
    this.type = type;
    column = text.column();
    forcedNarrow = text.acceptCall("lit");
    forcedWide = text.acceptCall("lit64");
  }

  /** Reads a constant that is a literal whatever its value. */
  Operand parseLiteral() {
    OptionalLong value = read(/* betweenBars= */ false);
    boolean wide = type.is64Bit();
    if (value.isEmpty()) {
      return unresolved(wide);
    }
    return literal(wide ? widened(value.getAsLong()) : value.getAsLong() & 0xffffffffL, wide);
  }

  /** Reads a constant, and applies {@code signs}, a sum of the flags NEG and ABS, to its bits. */
  Operand parse(OperandCoding coding, boolean betweenBars, int signs) {
    boolean canWiden = (coding.widensLiteral() || forcedWide) && type.is64Bit() && !forcedNarrow;
    OptionalLong read = read(betweenBars);
    if (signs != 0 && (read.isEmpty() || !(writtenAsFloat || type == ValueType.F32))) {
      throw new AssemblyException(column, "this operand cannot be negated or take abs");
    } else if (read.isEmpty()) {
      return unresolved(canWiden);
    }
    long sign = 1L << (type.is64Bit() ? 63 : type.is16Bit() ? 15 : 31);
    long value = read.getAsLong() & ((signs & Operand.ABS) != 0 ? ~sign : -1);
    value ^= (signs & Operand.NEG) != 0 ? sign : 0;
    int code = Constants.inlineCode(value, type, out.target());
    if (coding.fillsBothHalves() && Constants.isFloat(code) && !writtenAsFloat) {
      code = Constants.NOT_INLINE;
    }
    // As in LLVM, lit() has no force between bars.
    if (code != Constants.NOT_INLINE && (betweenBars || !(forcedNarrow || forcedWide))) {
      return new Operand(role, Kind.INLINE_CONSTANT, code, 1, type, value, 0);
    } else if (type == ValueType.F64) {
      return doubleLiteral(widened(value), canWiden);
    } else if (canWiden && (forcedWide || value >>> 31 != 0)) {
      return literal(value, true);
    } else if (!fits(value, Integer.SIZE) || (writtenAsFloat && type.is64Bit())) {
      throw new AssemblyException(column, "this constant does not fit a 32-bit literal");
    }
    return literal(value & 0xffffffffL, false);
  }

  /** An integer of 32 bits stands for the upper half of a double. */
  private long widened(long value) {
    return !writtenAsFloat && !forcedWide && fits(value, Integer.SIZE) ? value << 32 : value;
  }

  private Operand doubleLiteral(long bits, boolean canWiden) {
    if (canWiden && (forcedWide || (int) bits != 0)) {
      return literal(bits, true);
    } else if ((int) bits != 0 && !writtenAsFloat) {
      throw new AssemblyException(column, "a literal holds only the upper half of a double");
    }
    int code = Constants.inlineCode(bits, type, out.target());
    return code == Constants.NOT_INLINE || forcedNarrow
        ? literal(bits >>> 32, false)
        : new Operand(role, Kind.INLINE_CONSTANT, code, 1, type, bits, 0);
  }

  private OptionalLong read(boolean betweenBars) {
    Double real = text.acceptFloat();
    writtenAsFloat = real != null;
    OptionalLong value;
    if (real == null) {
      expression = text.expression(betweenBars && !forcedNarrow && !forcedWide);
      value = text.evaluate(expression, column);
    } else {
      value = OptionalLong.of(Constants.floatBits(real, type));
    }
    if (forcedNarrow || forcedWide) {
      text.expect(")");
    }
    int width = type.is64Bit() ? Long.SIZE : type.is16Bit() && !forcedNarrow ? 16 : Integer.SIZE;
    if (value.isPresent() && !writtenAsFloat && !fits(value.getAsLong(), width)) {
      throw new AssemblyException(column, "this constant does not fit in " + width + " bits");
    }
    return value;
  }

  private static boolean fits(long value, int width) {
    return width == Long.SIZE || value >>> width == 0 || value >> (width - 1) == -1;
  }

  private Operand unresolved(boolean wide) {
    out.putLiteral(expression, wide, column);
    return new Operand(role, Kind.LITERAL, 0, 1, type, 0, wide ? Operand.WIDE : 0);
  }

  private Operand literal(long bits, boolean wide) {
    out.putLiteral(bits, wide, column);
    return new Operand(role, Kind.LITERAL, 0, 1, type, bits, wide ? Operand.WIDE : 0);
  }
}
