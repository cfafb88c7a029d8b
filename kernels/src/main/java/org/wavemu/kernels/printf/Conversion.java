package org.wavemu.kernels.printf;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One conversion of a C format, with OpenCL's vector size.
 *
 * @param width 0 if there is none, or {@link #FROM_ARGUMENT}
 * @param precision negative if there is none, or {@link #FROM_ARGUMENT}
 * @param elements 1 unless the argument is a vector
 * @param length the size modifier, such as {@code hh}
 */
record Conversion(String flags, int width, int precision, int elements, String length, char kind) {
  static final Pattern PATTERN =
      Pattern.compile(
          "%([-+ #0]*+)(\\*|\\d{1,9})?(?:\\.(\\*|\\d{0,9}))?(?:v(2|3|4|8|16))?"
              + "(hh|hl|h|ll|l|j|z|t|L)?([diouxXfFeEgGaAcsp%])");

  static final int FROM_ARGUMENT = Integer.MIN_VALUE;

  /** Bounds the text of one conversion. C promises no more. */
  private static final int WIDEST = 4095;

  /** The conversion that {@link #PATTERN} matched. */
  static Conversion of(MatchResult match) {
    return new Conversion(
        match.group(1),
        number(match.group(2), 0),
        number(match.group(3), -1),
        number(match.group(4), 1),
        Objects.requireNonNullElse(match.group(5), ""),
        match.group(6).charAt(0));
  }

  /** The conversions of a format that take an argument. */
  static List<Conversion> allIn(String format) {
    return PATTERN
        .matcher(format)
        .results()
        .map(Conversion::of)
        .filter(c -> c.kind != '%')
        .toList();
  }

  private static int number(@Nullable String text, int absent) {
    if (text == null) {
      return absent;
    }
    return text.equals("*") ? FROM_ARGUMENT : Math.min(WIDEST, Integer.parseInt("0" + text));
  }

  /** With each {@code *} replaced by the next of these numbers. */
  Conversion resolved(LongSupplier arguments) {
    int newWidth = width == FROM_ARGUMENT ? bounded(arguments.getAsLong()) : width;
    int newPrecision = precision == FROM_ARGUMENT ? bounded(arguments.getAsLong()) : precision;
    String newFlags = newWidth < 0 ? flags + "-" : flags;
    return new Conversion(newFlags, Math.abs(newWidth), newPrecision, elements, length, kind);
  }

  private static int bounded(long argument) {
    int word = (int) argument;
    return Math.clamp(word, -WIDEST, WIDEST);
  }

  boolean isFloat() {
    return "fFeEgGaA".indexOf(kind) >= 0;
  }

  String text(String string) {
    boolean cut = precision >= 0 && precision < string.length();
    return padded("", cut ? string.substring(0, precision) : string, false);
  }

  /** The text of an integer, a character or a pointer that arrived in this many bytes. */
  String text(long bits, int bytes) {
    if (kind == 'c') {
      return padded("", String.valueOf((char) (bits & 0xff)), false);
    } else if (kind == 'p') {
      return padded("0x", Long.toHexString(bits), false);
    }
    int unused = Long.SIZE - Byte.SIZE * Math.min(bytes, statedBytes());
    boolean signed = kind == 'd' || kind == 'i';
    long value = signed ? bits << unused >> unused : bits << unused >>> unused;
    int radix = kind == 'o' ? 8 : kind == 'x' || kind == 'X' ? 16 : 10;
    String digits = Long.toUnsignedString(signed ? Math.abs(value) : value, radix);
    if (precision == 0 && value == 0) {
      digits = "";
    }
    digits = "0".repeat(Math.max(0, precision - digits.length())) + digits;
    if (radix == 8 && has('#') && !digits.startsWith("0")) {
      digits = "0" + digits;
    }
    String prefix = signed ? sign(value < 0) : radix == 16 && has('#') && value != 0 ? "0x" : "";
    return inCase(padded(prefix, digits, precision < 0));
  }

  String text(double value) {
    String sign = sign(Double.doubleToRawLongBits(value) < 0);
    if (!Double.isFinite(value)) {
      return inCase(padded(sign, Double.isNaN(value) ? "nan" : "inf", false));
    }
    char style = Character.toLowerCase(kind);
    String digits = new FloatText(Math.abs(value), has('#')).in(style, precision);
    return inCase(padded(style == 'a' ? sign + "0x" : sign, digits, true));
  }

  private int statedBytes() {
    return switch (length) {
      case "hh" -> 1;
      case "h" -> 2;
      case "", "hl" -> 4;
      default -> 8;
    };
  }

  private String sign(boolean negative) {
    return negative ? "-" : has('+') ? "+" : has(' ') ? " " : "";
  }

  private String padded(String prefix, String body, boolean takesZeros) {
    int missing = Math.max(0, width - prefix.length() - body.length());
    if (has('-')) {
      return prefix + body + " ".repeat(missing);
    }
    return takesZeros && has('0')
        ? prefix + "0".repeat(missing) + body
        : " ".repeat(missing) + prefix + body;
  }

  private String inCase(String text) {
    return Character.isUpperCase(kind) ? text.toUpperCase(Locale.ROOT) : text;
  }

  private boolean has(char flag) {
    return flags.indexOf(flag) >= 0;
  }
}
