package org.wavemu.emulator.floats;

/**
 * The steps around the Newton iteration that compilers emit for a division. The manuals' pseudocode
 * for them does not divide correctly; these rules follow AMD's measurements of gfx1100 and gfx1201.
 */
public record Division(Arithmetic arithmetic) {
  /** The distance between two exponents from which the quotient itself must be scaled. */
  public static int farApart(FloatFormat format) {
    return format == FloatFormat.F64 ? 768 : 96;
  }

  /** The largest exponent field of a numerator that is scaled for being tiny. */
  public static int tinyNumerator(FloatFormat format) {
    return format.fractionBits() + 1;
  }

  /** {@code v_div_scale}: {@code x} is either the denominator or the numerator. */
  public long scale(long x, long denominator, long numerator) {
    FloatFormat format = arithmetic.format();
    if (format.isZero(denominator) || format.isZero(numerator)) {
      return format.defaultNan();
    }
    int below = format.exponentField(denominator);
    int above = format.exponentField(numerator);
    boolean isDenominator = x == denominator;
    boolean tinyQuotient = below - above >= farApart(format);
    int steps;
    if (above - below >= farApart(format)) {
      steps = isDenominator ? 1 : 0;
    } else if (below == 0) {
      steps = 1;
    } else if (below >= 2 * format.bias() - 1) {
      steps = tinyQuotient && !isDenominator ? 0 : -1;
    } else if (tinyQuotient) {
      steps = isDenominator ? 0 : 1;
    } else {
      steps = above <= tinyNumerator(format) ? 1 : 0;
    }
    return arithmetic.ldexp(x, steps * step());
  }

  /** {@code v_div_fmas} in a lane whose quotient was scaled: {@code c} tells which way. */
  public long unscaledFma(long a, long b, long c) {
    FloatFormat format = arithmetic.format();
    return arithmetic.scaledFma(
        a, b, c, format.exponentField(c) > format.bias() ? step() : -step());
  }

  /** {@code v_div_fixup}: the quotient with its right sign, or what a special division gives. */
  public long fixUp(long quotient, long denominator, long numerator) {
    FloatFormat format = arithmetic.format();
    if (format.isNan(numerator) || format.isNan(denominator)) {
      return format.nanFrom(format, format.isNan(numerator) ? numerator : denominator);
    }
    double above = format.value(numerator);
    double below = format.value(denominator);
    if (above == 0 || below == 0 || Double.isInfinite(above) || Double.isInfinite(below)) {
      return arithmetic.round(above / below);
    }
    long sign = (denominator ^ numerator) & format.signBit();
    int distance = format.exponentField(denominator) - format.exponentField(numerator);
    if (format != FloatFormat.F16 && distance > format.bias() + format.fractionBits()) {
      return arithmetic.ldexp(sign | format.one(), Integer.MIN_VALUE);
    }
    return format.isFinite(quotient)
        ? sign | format.magnitude(quotient)
        : arithmetic.overflow(sign != 0);
  }

  private int step() {
    return arithmetic.format() == FloatFormat.F64 ? 128 : 64;
  }
}
