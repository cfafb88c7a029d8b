package org.wavemu.emulator.floats;

/**
 * The functions that hardware approximates to about one ulp. These are worked out in double
 * precision and rounded, so they may differ from a GPU in the last place.
 */
public enum Transcendental {
  RCP,
  RSQ,
  SQRT,
  /** Base 2. */
  EXP,
  /** Base 2. */
  LOG,
  /** Of an angle in turns. */
  SIN,
  /** Of an angle in turns. */
  COS,
  TANH;

  private static final double LN_2 = Math.log(2);

  /** The function of raw bits. */
  public long apply(Arithmetic arithmetic, long x) {
    FloatFormat format = arithmetic.format();
    return format.isNan(x) ? format.nanFrom(format, x) : arithmetic.round(of(format.value(x)));
  }

  private double of(double x) {
    return switch (this) {
      case RCP -> 1 / x;
      case RSQ -> 1 / Math.sqrt(x);
      case SQRT -> Math.sqrt(x);
      case EXP -> exp2(x);
      case LOG -> Math.log(x) / LN_2;
      case SIN -> x == 0 ? x : sine(x - Math.rint(x));
      case COS -> sine(0.25 - Math.abs(x - Math.rint(x)));
      case TANH -> Math.tanh(x);
    };
  }

  /** Finite for a finite argument, so that an overflow is still told from a true infinity. */
  private static double exp2(double x) {
    return Math.exp((Double.isFinite(x) ? Math.min(x, 1000) : x) * LN_2);
  }

  /** Folds half a turn into a quarter exactly, so that every zero is exact. */
  private static double sine(double turns) {
    double folded = Math.abs(turns) > 0.25 ? Math.copySign(0.5, turns) - turns : turns;
    return Math.sin(Math.TAU * folded);
  }
}
