package org.wavemu.emulator.floats;

import java.math.BigInteger;
import org.wavemu.memory.number.Rounding;

/** The table behind {@code v_trig_preop_f64}, which reduces huge angles. */
public final class TwoOverPi {
  private static final int TABLE_BITS = 1201;
  private static final int GUARD_BITS = 64;
  private static final int SEGMENT_BITS = 53;

  /** From this exponent field on, leading bits of the table only add whole turns. */
  private static final int SKIPS_FROM = 1077;

  /** From this exponent field on, the result is scaled up lest it underflow. */
  private static final int SCALES_FROM = 1968;

  private static final BigInteger TABLE = table();
  private static final Arithmetic TRUNCATING =
      new Arithmetic(FloatFormat.F64, Rounding.TOWARD_ZERO, false);

  private TwoOverPi() {}

  /** The 53 bits of 2/pi, in place, that segment {@code index} of the given angle needs. */
  public static long segment(long angle, int index) {
    int exponent = FloatFormat.F64.exponentField(angle);
    int end = ((index & 31) + 1) * SEGMENT_BITS + Math.max(0, exponent - SKIPS_FROM);
    long bits = TABLE.shiftRight(TABLE_BITS - end).longValue() & ((1L << SEGMENT_BITS) - 1);
    int scale = (exponent >= SCALES_FROM ? 128 : 0) - end;
    return scale >= Double.MIN_EXPONENT
        ? TRUNCATING.round(Math.scalb((double) bits, scale))
        : TRUNCATING.ldexp(TRUNCATING.round((double) bits), scale);
  }

  /** By Machin's formula: pi = 16 atan(1/5) - 4 atan(1/239). */
  private static BigInteger table() {
    BigInteger one = BigInteger.ONE.shiftLeft(TABLE_BITS + GUARD_BITS);
    BigInteger pi = inverseArcTangent(one, 5).shiftLeft(4);
    pi = pi.subtract(inverseArcTangent(one, 239).shiftLeft(2));
    return one.shiftLeft(TABLE_BITS + 1).divide(pi);
  }

  private static BigInteger inverseArcTangent(BigInteger one, long n) {
    BigInteger sum = BigInteger.ZERO;
    BigInteger power = one.divide(BigInteger.valueOf(n));
    for (int odd = 1; power.signum() != 0; odd += 2) {
      sum = sum.add(power.divide(BigInteger.valueOf(odd)));
      power = power.divide(BigInteger.valueOf(-n * n));
    }
    return sum;
  }
}
