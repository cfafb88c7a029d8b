package org.wavemu.emulator.floats;

import java.math.BigInteger;
import org.wavemu.memory.number.Rounding;
import org.wavemu.memory.number.SmallFloat;

/**
 * Correctly rounded operations in one format. Denormals are kept: flushing is the caller's. The
 * first NaN source is passed on, quieted.
 *
 * @param saturate whether a 16-bit result that overflows becomes the largest finite value
 */
public record Arithmetic(FloatFormat format, Rounding rounding, boolean saturate) {
  /** Rounds to nearest even and overflows to infinity. */
  public static Arithmetic nearest(FloatFormat format) {
    return new Arithmetic(format, Rounding.NEAREST_EVEN, false);
  }

  public long add(long a, long b) {
    return fma(a, format.one(), b);
  }

  public long subtract(long a, long b) {
    return add(a, format.isNan(b) ? b : b ^ format.signBit());
  }

  public long multiply(long a, long b) {
    return fma(a, b, neutralAddend());
  }

  public long fma(long a, long b, long c) {
    if (format == FloatFormat.F16 && rounding == Rounding.NEAREST_EVEN) {
      // A double holds the product exactly, and any sum closely enough not to fake a tie.
      double sum = (double) half(a) * half(b) + half(c);
      if (!Double.isNaN(sum)) {
        return roundToHalf(sum);
      }
    }
    return scaledFma(a, b, c, 0);
  }

  public long ldexp(long a, int exponent) {
    // Past this, every number but zero overflows or vanishes alike.
    int limit = 2 * (format.bias() + format.fractionBits());
    return scaledFma(a, format.one(), neutralAddend(), Math.clamp(exponent, -limit, limit));
  }

  /** A value of another format in this one. */
  public long convert(FloatFormat from, long x) {
    return from.isNan(x) ? format.nanFrom(from, x) : round(from.value(x));
  }

  /** The bits of {@code value}, rounded once. Any NaN gives the default one. */
  public long round(double value) {
    if (Double.isNaN(value)) {
      return format.defaultNan();
    }
    return switch (format) {
      case F16 -> roundToHalf(value);
      case BF16 -> SmallFloat.BF16.encode(value, rounding, saturate);
      case F32 -> roundToSingle(value);
      case F64 -> Double.doubleToRawLongBits(value);
    };
  }

  /** The whole number that {@code value} rounds to. */
  public double roundToInteger(double value) {
    return switch (rounding) {
      case NEAREST_EVEN -> Math.rint(value);
      case UP -> Math.ceil(value);
      case DOWN -> Math.floor(value);
      case TOWARD_ZERO -> value < 0 ? Math.ceil(value) : Math.floor(value);
    };
  }

  /** {@code (a * b + c) * 2^scale}, rounded once. */
  long scaledFma(long a, long b, long c, int scale) {
    double x = format.value(a);
    double y = format.value(b);
    double z = format.value(c);
    if (format.isNan(a) || format.isNan(b)) {
      return format.nanFrom(format, format.isNan(a) ? a : b);
    } else if (!format.isFinite(a) || !format.isFinite(b)) {
      // Zero times infinity is invalid even beside a NaN.
      return format.isNan(c) && x != 0 && y != 0 ? format.nanFrom(format, c) : round(x * y + z);
    } else if (!format.isFinite(c)) {
      return convert(format, c);
    } else if (format != FloatFormat.F64) {
      double sum = sumRoundedToOdd(x * y, z);
      return sum == 0 ? exactZero(x * y, z) : round(scale == 0 ? sum : Math.scalb(sum, scale));
    } else if (rounding == Rounding.NEAREST_EVEN && scale == 0) {
      return round(Math.fma(x, y, z));
    }
    int productExponent = format.unitExponent(a) + format.unitExponent(b);
    int exponent = Math.min(productExponent, format.unitExponent(c));
    BigInteger sum =
        signed(a)
            .multiply(signed(b))
            .shiftLeft(productExponent - exponent)
            .add(signed(c).shiftLeft(format.unitExponent(c) - exponent));
    return sum.signum() == 0 ? exactZero(x * y, z) : roundToDouble(sum, exponent + scale);
  }

  /** What a number too large for the format becomes. */
  long overflow(boolean negative) {
    boolean infinite = !saturate && rounding.overflowsToInfinity(negative);
    return (negative ? format.signBit() : 0) | (format.infinity() - (infinite ? 0 : 1));
  }

  /** The zero that changes no sum, not even the sign of a zero. */
  private long neutralAddend() {
    return rounding == Rounding.DOWN ? 0 : format.signBit();
  }

  private long exactZero(double product, double addend) {
    return round(rounding == Rounding.DOWN ? -(-product - addend) : product + addend);
  }

  /** An inexact sum gets an odd last bit, so that a second, narrower rounding is still right. */
  private static double sumRoundedToOdd(double x, double y) {
    double sum = x + y;
    double partOfY = sum - x;
    double error = (x - (sum - partOfY)) + (y - partOfY);
    if (error == 0 || (Double.doubleToRawLongBits(sum) & 1) != 0) {
      return sum;
    }
    return error > 0 ? Math.nextUp(sum) : Math.nextDown(sum);
  }

  private static float half(long bits) {
    return Float.float16ToFloat((short) bits);
  }

  private long roundToHalf(double value) {
    float single = (float) value;
    // The host has an instruction for the usual case. Rounding twice is harmless short of a tie.
    boolean once = single == value || (Float.floatToRawIntBits(single) & 0xfff) != 0;
    return once && rounding == Rounding.NEAREST_EVEN && !saturate
        ? Short.toUnsignedLong(Float.floatToFloat16(single))
        : SmallFloat.F16.encode(value, rounding, saturate);
  }

  private long roundToSingle(double value) {
    float nearest = (float) value;
    long bits = Integer.toUnsignedLong(Float.floatToRawIntBits(nearest));
    if (rounding == Rounding.NEAREST_EVEN || nearest == value) {
      return bits;
    }
    long truncated = Math.abs(nearest) > Math.abs(value) ? bits - 1 : bits;
    return rounding.movesAwayFromZero(value < 0) ? truncated + 1 : truncated;
  }

  private BigInteger signed(long x) {
    return BigInteger.valueOf(
        format.isNegative(x) ? -format.significand(x) : format.significand(x));
  }

  /** Rounds {@code significand * 2^exponent}, which is not zero. */
  private long roundToDouble(BigInteger significand, int exponent) {
    boolean negative = significand.signum() < 0;
    BigInteger magnitude = significand.abs();
    int top = Math.max(magnitude.bitLength() - 1 + exponent, Double.MIN_EXPONENT);
    if (top > Double.MAX_EXPONENT) {
      return overflow(negative);
    }
    int dropped = top - format.fractionBits() - exponent;
    long kept = magnitude.shiftRight(dropped).longValue();
    if (magnitude.getLowestSetBit() < dropped) {
      boolean tie = magnitude.getLowestSetBit() == dropped - 1;
      boolean up =
          rounding == Rounding.NEAREST_EVEN
              ? magnitude.testBit(dropped - 1) && (!tie || (kept & 1) != 0)
              : rounding.movesAwayFromZero(negative);
      kept += up ? 1 : 0;
    }
    return (negative ? format.signBit() : 0) | (format.powerOfTwo(top - 1) + kept);
  }
}
