package org.wavemu.emulator.meaning.alu;

import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.F32;
import org.wavemu.emulator.lanes.Word;

/**
 * The f32 transcendentals as minimax polynomials, which compile to vector code where a call would
 * not. No NaN arises unless the result is one, since a NaN sends compiled code to the interpreter.
 */
final class Polynomials {
  /** Adding this rounds a small number to a whole one, which then shows in the low bits. */
  private static final float ROUNDER = 0x1.8p23f;

  private static final int FRACTION_BITS = 23;
  private static final int QUIET = 1 << 22;
  private static final int TWO_THIRDS = Float.floatToRawIntBits(2f / 3);
  private static final float LOG2_E = (float) (1 / Math.log(2));
  private static final float TAU = (float) Math.TAU;

  /** {@code (2^f - 1) / f}, for f within a half of zero. */
  private static final double[] EXP = {
    0.6931472, 0.24022648, 0.055503596, 0.009618499, 0.001339097, 0.0001532931
  };

  /** {@code log2(1 + f) / f - LOG2_E}, for f within a third of zero. */
  private static final double[] LOG = {
    2.4943944e-08,
    -0.7213476,
    0.480896,
    -0.36066762,
    0.28871045,
    -0.24072032,
    0.20180489,
    -0.1751154,
    0.20278692,
    -0.18819782
  };

  /** {@code sin(r turns) / r - TAU} in powers of r squared, for up to an eighth of a turn. */
  private static final double[] SIN = {-1.9415795e-07, -41.341663, 81.59268, -75.40742};

  private static final double[] COS = {1, -19.739208, 64.93915, -85.42437, 58.608612};

  private Polynomials() {}

  /** Gives zero where the result would be a denormal. */
  static F32 exp2(F32 x) {
    Bit inRange = x.constant(-126).lessOrEqual(x).and(x.lessThan(x.constant(128)));
    F32 safe = inRange.select(x, x.constant(0));
    F32 shifted = safe.add(x.constant(ROUNDER));
    F32 f = safe.subtract(shifted.subtract(x.constant(ROUNDER)));
    Word power =
        horner(f, EXP).fma(f, x.constant(1)).bits().add(shifted.bits().shiftLeft(FRACTION_BITS));
    F32 extreme =
        x.lessThan(x.constant(0)).select(x.constant(0), x.constant(Float.POSITIVE_INFINITY));
    return inRange.select(power.asF32(), x.isNaN().select(x.bits().or(QUIET).asF32(), extreme));
  }

  /** For zero and the positive normal numbers. */
  static F32 log2(F32 x) {
    Word exponent = x.bits().subtract(TWO_THIRDS).shiftRightSigned(FRACTION_BITS);
    F32 f = x.bits().subtract(exponent.shiftLeft(FRACTION_BITS)).asF32().subtract(x.constant(1));
    F32 whole = exponent.toF32();
    F32 lead = f.fma(x.constant(LOG2_E), whole);
    F32 lost = f.fma(x.constant(LOG2_E), whole.subtract(lead));
    F32 log = lead.add(horner(f, LOG).fma(f, lost));
    return x.equalTo(x.constant(0)).select(x.constant(Float.NEGATIVE_INFINITY), log);
  }

  static F32 sin(F32 turns) {
    return turns.equalTo(turns.constant(0)).select(turns, sine(turns, 0));
  }

  static F32 cos(F32 turns) {
    return sine(turns, 1);
  }

  /** The sine of an angle some quarter turns further on. Its zeros are all positive. */
  private static F32 sine(F32 turns, int quarters) {
    F32 part = turns.subtract(turns.roundToEven());
    F32 shifted = part.fma(turns.constant(4), turns.constant(ROUNDER));
    F32 r = shifted.subtract(turns.constant(ROUNDER)).fma(turns.constant(-0.25f), part);
    F32 square = r.multiply(r);
    Word quadrant = shifted.bits().add(quarters);
    F32 size =
        quadrant
            .bit(0)
            .select(horner(square, COS), r.fma(r.constant(TAU), r.multiply(horner(square, SIN))));
    return quadrant.bit(1).select(r.constant(0).subtract(size), size);
  }

  private static F32 horner(F32 x, double[] coefficients) {
    F32 sum = x.constant((float) coefficients[coefficients.length - 1]);
    for (int i = coefficients.length - 2; i >= 0; i--) {
      sum = sum.fma(x, x.constant((float) coefficients[i]));
    }
    return sum;
  }
}
