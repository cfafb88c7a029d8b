package org.wavemu.memory.number;

/**
 * A floating-point format of 16 bits or fewer. Every value of each is exactly a {@code float}.
 * Encoding takes a {@code double} and rounds once.
 */
public enum SmallFloat {
  F16(1, 5, 10, 15, Specials.IEEE),
  BF16(1, 8, 7, 127, Specials.IEEE),
  /** The OCP fp8. */
  E4M3(1, 4, 3, 7, Specials.LAST_IS_NAN),
  /** The OCP bf8. */
  E5M2(1, 5, 2, 15, Specials.IEEE),
  /** The fp8 of gfx942. */
  E4M3_FNUZ(1, 4, 3, 8, Specials.MINUS_ZERO_IS_NAN),
  /** The bf8 of gfx942. */
  E5M2_FNUZ(1, 5, 2, 16, Specials.MINUS_ZERO_IS_NAN),
  /** An unsigned scale. */
  E5M3(0, 5, 3, 15, Specials.LAST_IS_NAN),
  /** fp6. */
  E2M3(1, 2, 3, 1, Specials.NONE),
  /** bf6. */
  E3M2(1, 3, 2, 3, Specials.NONE),
  /** fp4. */
  E2M1(1, 2, 1, 1, Specials.NONE),
  /** An unsigned power of two, which has no zero. */
  E8M0(0, 8, 0, 127, Specials.LAST_IS_NAN);

  /** Which codes are not finite numbers. */
  private enum Specials {
    IEEE,
    LAST_IS_NAN,
    MINUS_ZERO_IS_NAN,
    NONE
  }

  private static final int FLOAT_FRACTION_BITS = 23;
  private static final int DOUBLE_FRACTION_BITS = 52;

  private final int bits;
  private final int fractionBits;
  private final int bias;
  private final Specials specials;
  private final int signMask;
  private final int magnitudeMask;
  private final int largestCode;

  /** The exponent field of the smallest normal number: 0 where the format has no denormals. */
  private final int firstNormalField;

  SmallFloat(int signBits, int exponentBits, int fractionBits, int bias, Specials specials) {
    this.bits = signBits + exponentBits + fractionBits;
    this.fractionBits = fractionBits;
    this.bias = bias;
    this.specials = specials;
    this.signMask = signBits << (exponentBits + fractionBits);
    this.magnitudeMask = (1 << (exponentBits + fractionBits)) - 1;
    this.firstNormalField = fractionBits == 0 ? 0 : 1;
    this.largestCode =
        switch (specials) {
          case IEEE -> magnitudeMask - (1 << fractionBits);
          case LAST_IS_NAN -> magnitudeMask - 1;
          case MINUS_ZERO_IS_NAN, NONE -> magnitudeMask;
        };
  }

  /** The width of one value. */
  public int bits() {
    return bits;
  }

  /** The largest finite value. */
  public float max() {
    return decode(largestCode);
  }

  /** The value in the low {@link #bits} of {@code code}. A NaN keeps its sign and payload. */
  public float decode(int code) {
    int magnitude = code & magnitudeMask;
    boolean negative = (code & signMask) != 0;
    int fraction = magnitude & ((1 << fractionBits) - 1);
    if (magnitude > largestCode) {
      int payload =
          specials == Specials.IEEE ? fraction << (FLOAT_FRACTION_BITS - fractionBits) : 0x400000;
      return Float.intBitsToFloat((negative ? 0xff800000 : 0x7f800000) | payload);
    }
    if (negative && magnitude == 0 && specials == Specials.MINUS_ZERO_IS_NAN) {
      return Float.intBitsToFloat(0xffc00000);
    }
    int field = magnitude >>> fractionBits;
    int significand = field < firstNormalField ? fraction : fraction | 1 << fractionBits;
    int exponent = Math.max(field, firstNormalField) - bias - fractionBits;
    float value = (float) (significand * powerOfTwo(exponent));
    return negative ? -value : value;
  }

  /** The nearest code, ties to even, without saturation. */
  public int encode(double value) {
    return encode(value, Rounding.NEAREST_EVEN, false);
  }

  /**
   * The code of {@code value}. An unsigned format ignores the sign.
   *
   * @param saturate whether a finite value that is too large gives {@link #max}. Otherwise it gives
   *     what infinity gives: infinity, else NaN, else {@link #max}, as the format allows
   */
  public int encode(double value, Rounding rounding, boolean saturate) {
    if (!Double.isFinite(value)) {
      return encodeSpecial(value);
    }
    double steps = steps(value);
    double rounded;
    if (rounding == Rounding.NEAREST_EVEN) {
      rounded = Math.rint(steps);
    } else {
      rounded = rounding.movesAwayFromZero(value < 0) ? Math.ceil(steps) : Math.floor(steps);
    }
    return assemble(value, (int) rounded, saturate || !rounding.overflowsToInfinity(value < 0));
  }

  /**
   * Rounds stochastically: adds the top bits of {@code random} to the bits that a {@code float}
   * loses in this format, and truncates.
   */
  public int encodeStochastic(double value, int random, boolean saturate) {
    if (!Double.isFinite(value)) {
      return encodeSpecial(value);
    }
    int lostBits = FLOAT_FRACTION_BITS - fractionBits;
    long fine = (long) (steps(value) * powerOfTwo(lostBits)) + (random >>> (32 - lostBits));
    return assemble(value, (int) (fine >>> lostBits), saturate);
  }

  /** The magnitude of {@code value} in units of the last place that it would have here. */
  private double steps(double value) {
    return Math.abs(value) * powerOfTwo(fractionBits - exponentOf(value));
  }

  private int exponentOf(double value) {
    return Math.max(Math.getExponent(value), firstNormalField - bias);
  }

  private int assemble(double value, int steps, boolean saturate) {
    // The leading one of a normal number carries into the exponent field.
    int magnitude = Math.max(0, ((exponentOf(value) + bias - 1) << fractionBits) + steps);
    if (magnitude > largestCode) {
      return saturate
          ? signOf(value) | largestCode
          : encodeSpecial(Math.copySign(Double.POSITIVE_INFINITY, value));
    }
    return magnitude == 0 && specials == Specials.MINUS_ZERO_IS_NAN ? 0 : signOf(value) | magnitude;
  }

  private int encodeSpecial(double value) {
    return switch (specials) {
      case IEEE -> signOf(value) | (largestCode + 1) | (Double.isNaN(value) ? payload(value) : 0);
      case LAST_IS_NAN, NONE -> signOf(value) | magnitudeMask;
      case MINUS_ZERO_IS_NAN -> signMask;
    };
  }

  private int payload(double nan) {
    long top = Double.doubleToRawLongBits(nan) >>> (DOUBLE_FRACTION_BITS - fractionBits);
    int quiet = 1 << (fractionBits - 1);
    return quiet | ((int) top & (quiet - 1));
  }

  private int signOf(double value) {
    return Double.doubleToRawLongBits(value) < 0 ? signMask : 0;
  }

  private static double powerOfTwo(int exponent) {
    return Math.scalb(1.0, exponent);
  }
}
