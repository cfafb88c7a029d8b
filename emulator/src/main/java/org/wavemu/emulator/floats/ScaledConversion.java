package org.wavemu.emulator.floats;

import org.wavemu.memory.number.Rounding;
import org.wavemu.memory.number.SmallFloat;

/**
 * Conversions between a format with arithmetic and a small one. The small value stands for itself
 * times a scale, which is an E8M0 code.
 *
 * @param saturate whether a finite result that overflows becomes the largest finite value
 */
public record ScaledConversion(FloatFormat large, SmallFloat small, boolean saturate) {
  /** The code of the scale 1. */
  public static final int UNSCALED = 127;

  public long widen(long code, long scale) {
    double value = small.decode((int) code) * factor(scale);
    return new Arithmetic(large, Rounding.NEAREST_EVEN, saturate).round(value);
  }

  public long narrow(long x, long scale) {
    return small.encode(quotient(x, scale), Rounding.NEAREST_EVEN, saturate);
  }

  public long narrowStochastically(long x, long scale, long random) {
    return small.encodeStochastic(quotient(x, scale), (int) random, saturate);
  }

  /** Every NaN becomes the default one, as on gfx1201. */
  private double quotient(long x, long scale) {
    double quotient = large.value(x) / factor(scale);
    return Double.isNaN(quotient) ? FloatFormat.F64.value(FloatFormat.F64.defaultNan()) : quotient;
  }

  private static double factor(long scale) {
    return scale == UNSCALED ? 1 : SmallFloat.E8M0.decode((int) scale);
  }
}
