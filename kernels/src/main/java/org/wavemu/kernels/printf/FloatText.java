package org.wavemu.kernels.printf;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/**
 * The digits of a finite magnitude as C writes them. Java's own formatter differs: it rounds the
 * shortest decimal, not the exact value, and its {@code %g} keeps trailing zeros.
 *
 * @param alternate the {@code #} flag, which keeps the point and the zeros
 */
record FloatText(double magnitude, boolean alternate) {
  private static final int DEFAULT_PRECISION = 6;
  private static final int HEX_DIGITS = 13;

  /** In style {@code f}, {@code e}, {@code g} or {@code a}. A negative precision is none. */
  String in(char style, int precision) {
    int digits = precision < 0 ? DEFAULT_PRECISION : precision;
    return switch (style) {
      case 'f' -> fixed(digits);
      case 'e' -> significand(digits) + exponent(digits);
      case 'g' -> general(Math.max(1, digits) - 1);
      default -> hexadecimal(precision);
    };
  }

  private String fixed(int digits) {
    return withPoint(new BigDecimal(magnitude), digits);
  }

  private String significand(int digits) {
    return withPoint(new BigDecimal(magnitude).movePointLeft(power(digits)), digits);
  }

  private String exponent(int digits) {
    return String.format(Locale.ROOT, "e%+03d", power(digits));
  }

  /** The power of ten of the first digit, once rounded to this many more. */
  private int power(int digits) {
    var rounded = new BigDecimal(magnitude, new MathContext(digits + 1, RoundingMode.HALF_EVEN));
    return rounded.precision() - rounded.scale() - 1;
  }

  private String general(int digits) {
    int power = power(digits);
    boolean plain = power >= -4 && power <= digits;
    String text = plain ? fixed(digits - power) : significand(digits);
    return (alternate ? text : trimmed(text)) + (plain ? "" : exponent(digits));
  }

  private String hexadecimal(int precision) {
    int power = magnitude == 0 ? 0 : Math.max(Double.MIN_EXPONENT, Math.getExponent(magnitude));
    int kept = precision < 0 ? HEX_DIGITS : Math.min(precision, HEX_DIGITS);
    long scaled = (long) Math.rint(Math.scalb(Math.scalb(magnitude, -power), 4 * kept));
    String digits = String.format(Locale.ROOT, "%0" + (kept + 1) + "x", scaled);
    String text = digits.charAt(0) + "." + digits.substring(1);
    text = precision <= 0 ? trimmed(text) : text + "0".repeat(precision - kept);
    String point = alternate && !text.contains(".") ? "." : "";
    return text + point + String.format(Locale.ROOT, "p%+d", power);
  }

  private String withPoint(BigDecimal number, int digits) {
    String text = number.setScale(digits, RoundingMode.HALF_EVEN).toPlainString();
    return digits == 0 && alternate ? text + "." : text;
  }

  private static String trimmed(String text) {
    return text.contains(".") ? text.replaceFirst("\\.?0*$", "") : text;
  }
}
