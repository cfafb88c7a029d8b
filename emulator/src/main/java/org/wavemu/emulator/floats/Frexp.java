package org.wavemu.emulator.floats;

/** A number split as C's {@code frexp} does. Zero, infinity and NaN have exponent 0. */
public final class Frexp {
  private Frexp() {}

  public static int exponent(FloatFormat format, long x) {
    if (format.isZero(x) || !format.isFinite(x)) {
      return 0;
    }
    return format.unitExponent(x) + Long.SIZE - Long.numberOfLeadingZeros(format.significand(x));
  }

  /** From 0.5 up to but without 1, with the sign of {@code x}. */
  public static long mantissa(FloatFormat format, long x) {
    if (!format.isFinite(x)) {
      return format.isNan(x) ? format.nanFrom(format, x) : x;
    }
    return Arithmetic.nearest(format).round(Math.scalb(format.value(x), -exponent(format, x)));
  }
}
