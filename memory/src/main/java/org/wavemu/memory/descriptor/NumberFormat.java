package org.wavemu.memory.descriptor;

import org.wavemu.memory.number.Rounding;
import org.wavemu.memory.number.SmallFloat;

/**
 * How the bits of a formatted component stand for a number, in the order of their codes. In a
 * register the number is an integer for {@link #UINT} and {@link #SINT}, and otherwise a float.
 */
enum NumberFormat {
  UNORM,
  SNORM,
  USCALED,
  SSCALED,
  UINT,
  SINT,
  /** Spreads the codes evenly from -1 to 1, so that none is zero. */
  SNORM_OGL,
  FLOAT;

  /** The small unsigned floats are the upper bits of a half, below its sign. */
  private static final int HALF_MAGNITUDE_BITS = 15;

  boolean isInteger() {
    return this == UINT || this == SINT;
  }

  /** The number that the low {@code width} bits stand for. */
  double value(int bits, int width) {
    long unsigned = bits & largest(width);
    int signed = bits << (32 - width) >> (32 - width);
    return switch (this) {
      case UNORM -> (double) unsigned / (double) largest(width);
      case SNORM -> Math.max(-1, (double) signed / (double) largest(width - 1));
      case SNORM_OGL -> (2.0 * signed + 1) / (double) largest(width);
      case USCALED, UINT -> (double) unsigned;
      case SSCALED, SINT -> signed;
      case FLOAT ->
          width == 32
              ? Float.intBitsToFloat(bits)
              : SmallFloat.F16.decode((int) unsigned << Math.max(0, HALF_MAGNITUDE_BITS - width));
    };
  }

  /** The {@code width} bits for a number, which is clamped to what they can hold. */
  int bits(double value, int width) {
    double half = (double) largest(width - 1);
    double whole = (double) largest(width);
    long bits =
        switch (this) {
          case UNORM -> (long) Math.rint(Math.clamp(value, 0, 1) * whole);
          case SNORM -> (long) Math.rint(Math.clamp(value, -1, 1) * half);
          case SNORM_OGL -> (long) Math.rint((Math.clamp(value, -1, 1) * whole - 1) / 2);
          case USCALED, UINT -> (long) Math.clamp(value, 0, whole);
          case SSCALED, SINT -> (long) Math.clamp(value, -half - 1, half);
          case FLOAT -> floatBits(value, width);
        };
    return (int) (bits & largest(width));
  }

  private static int floatBits(double value, int width) {
    if (width == 32) {
      return Float.floatToRawIntBits((float) value);
    }
    int half = SmallFloat.F16.encode(value, Rounding.TOWARD_ZERO, false);
    if (width >= 16) {
      return half;
    }
    return value < 0 ? 0 : half >> (HALF_MAGNITUDE_BITS - width);
  }

  private static long largest(int width) {
    return (1L << width) - 1;
  }
}
