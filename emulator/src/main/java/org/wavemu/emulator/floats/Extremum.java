package org.wavemu.emulator.floats;

/** The minimum and the maximum of two numbers. Minus zero is less than plus zero. */
public record Extremum(FloatFormat format, NanRule rule) {
  /** What comes out when a source is a NaN. */
  public enum NanRule {
    /** IEEE mode up to gfx11: a number wins over a quiet NaN and loses to a signaling one. */
    IEEE_2008,
    /** Outside IEEE mode, and from gfx12: a number wins over any NaN. */
    NUMBER,
    /** {@code v_minimum} and {@code v_maximum}: any NaN wins. */
    PROPAGATE
  }

  public long min(long a, long b) {
    return format.isNan(a) || format.isNan(b) ? withNan(a, b) : isLess(a, b) ? a : b;
  }

  public long max(long a, long b) {
    return format.isNan(a) || format.isNan(b) ? withNan(a, b) : isLess(a, b) ? b : a;
  }

  private boolean isLess(long a, long b) {
    return Double.compare(format.value(a), format.value(b)) < 0;
  }

  /** The result for two sources of which at least one is a NaN. */
  public long withNan(long a, long b) {
    if (rule != NanRule.NUMBER && (format.isSignaling(a) || format.isSignaling(b))) {
      return format.nanFrom(format, format.isSignaling(a) ? a : b);
    }
    if (rule == NanRule.PROPAGATE || (format.isNan(a) && format.isNan(b))) {
      return format.nanFrom(format, format.isNan(a) ? a : b);
    }
    return format.isNan(a) ? b : a;
  }
}
