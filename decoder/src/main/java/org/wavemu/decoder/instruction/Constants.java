package org.wavemu.decoder.instruction;

import static org.wavemu.decoder.target.Generation.GFX8;

import java.util.List;
import org.wavemu.decoder.target.Target;

/** The inline constants, and the text of all constants. */
final class Constants {
  static final int LITERAL64 = 254;
  static final int LITERAL = 255;
  static final int NOT_INLINE = -1;

  private static final int ZERO = 128;
  private static final int LARGEST = 64;
  private static final int SMALLEST = -16;
  private static final int FIRST_FLOAT = 240;
  private static final int INVERSE_TWO_PI = 248;
  private static final double[] FLOATS = {
    0.5, -0.5, 1, -1, 2, -2, 4, -4, Double.longBitsToDouble(0x3fc45f306dc9c882L)
  };
  private static final List<String> FLOAT_TEXTS =
      List.of("0.5", "-0.5", "1.0", "-1.0", "2.0", "-2.0", "4.0", "-4.0", "0.15915494");

  private Constants() {}

  static boolean isInline(int code, Target target) {
    return (code >= ZERO && code <= ZERO + LARGEST - SMALLEST)
        || (code >= FIRST_FLOAT && code < INVERSE_TWO_PI)
        || (code == INVERSE_TWO_PI && target.atLeast(GFX8));
  }

  static boolean isFloat(int inlineCode) {
    return inlineCode >= FIRST_FLOAT;
  }

  private static int integer(int code) {
    return code <= ZERO + LARGEST ? code - ZERO : ZERO + LARGEST - code;
  }

  /** The bits that an inline constant has for a type. */
  static long bits(int code, ValueType type) {
    if (isFloat(code)) {
      return floatBits(FLOATS[code - FIRST_FLOAT], type);
    }
    boolean wide = type.is64Bit() || type == ValueType.LANE_MASK;
    return wide ? integer(code) : Integer.toUnsignedLong(integer(code));
  }

  /** The bits of a number written as a float. Integer operands read it as a single or a double. */
  static long floatBits(double value, ValueType type) {
    int single = Float.floatToRawIntBits((float) value);
    return switch (type) {
      case F16, PACKED_F16 -> Short.toUnsignedLong(Float.floatToFloat16((float) value));
      case BF16, PACKED_BF16 -> {
        // Hardware has 1/(2 pi) cut short, not rounded.
        boolean cut = Math.abs(value - FLOATS[FLOATS.length - 1]) < 1e-7;
        yield (cut ? single : single + 0x7fff + (single >> 16 & 1)) >>> 16;
      }
      case B64, I64, F64 -> Double.doubleToRawLongBits(value);
      default -> Integer.toUnsignedLong(single);
    };
  }

  /** The code of the inline constant that has these bits, or {@link #NOT_INLINE}. */
  static int inlineCode(long bits, ValueType type, Target target) {
    boolean isHalf = type == ValueType.F16 || type == ValueType.BF16;
    long value = type.is64Bit() ? bits : isHalf ? (short) bits : (int) bits;
    if (value >= SMALLEST && value <= LARGEST) {
      return (int) (value >= 0 ? ZERO + value : ZERO + LARGEST - value);
    }
    long pattern = type.is64Bit() ? bits : bits & (isHalf ? 0xffff : 0xffffffffL);
    for (int code = FIRST_FLOAT; isInline(code, target); code++) {
      if (bits(code, type) == pattern) {
        return code;
      }
    }
    return NOT_INLINE;
  }

  /** The bits that a 32-bit literal has for a type. */
  static long literalBits(long literal, ValueType type) {
    return type == ValueType.F64 ? literal << 32 : type == ValueType.I64 ? (int) literal : literal;
  }

  static void printInline(int code, ValueType type, StringBuilder text) {
    if (!isFloat(code)) {
      text.append(integer(code));
    } else if (type == ValueType.B16) {
      printHex(bits(code, ValueType.F16), text);
    } else {
      text.append(FLOAT_TEXTS.get(code - FIRST_FLOAT));
      text.append(code == INVERSE_TWO_PI && type.is64Bit() ? "309189532" : "");
    }
  }

  /** Whether a literal is written inside {@code lit()}, lest it be assembled into fewer bytes. */
  static boolean isMarked(Operand literal, ValueType type, Target target) {
    if (literal.isWideLiteral()) {
      return literal.bits() >>> 32 == 0;
    }
    long raw = literal.bits() & 0xffffffffL;
    return type != ValueType.F64 && inlineCode(raw, type, target) != NOT_INLINE;
  }

  static void printLiteral(Operand literal, ValueType type, Target target, StringBuilder text) {
    long bits = literal.bits();
    if (isMarked(literal, type, target)) {
      printHex(bits & 0xffffffffL, text.append(literal.isWideLiteral() ? "lit64(" : "lit("));
      text.append(')');
    } else if (type != ValueType.F64 && !literal.isWideLiteral()) {
      printHex(
          bits & (type == ValueType.F16 || type == ValueType.B16 ? 0xffff : 0xffffffffL), text);
    } else if (inlineCode(bits, type, target) != NOT_INLINE) {
      printInline(inlineCode(bits, type, target), type, text);
    } else {
      printHex(type == ValueType.F64 && (int) bits == 0 ? bits >>> 32 : bits, text);
    }
  }

  /** Writes a number in the style of a 32-bit constant: small ones in decimal. */
  static void printPlain(int value, Target target, StringBuilder text) {
    int code = inlineCode(value, ValueType.B32, target);
    if (code == NOT_INLINE) {
      printHex(Integer.toUnsignedLong(value), text);
    } else {
      printInline(code, ValueType.B32, text);
    }
  }

  static void printHex(long value, StringBuilder text) {
    text.append("0x").append(Long.toHexString(value));
  }
}
