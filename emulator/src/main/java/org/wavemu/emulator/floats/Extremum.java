package org.wavemu.emulator.floats;

/** What a minimum or a maximum gives when a source is a NaN. */
public enum Extremum {
  /** IEEE mode up to gfx11: a number wins over a quiet NaN and loses to a signaling one. */
  IEEE_2008,
  /** Outside IEEE mode, and from gfx12: a number wins over any NaN. */
  NUMBER,
  /** {@code v_minimum} and {@code v_maximum}: any NaN wins. */
  PROPAGATE;

  /** The result for two sources of which at least one is a NaN. */
  public long withNan(FloatFormat format, long a, long b) {
    if (this != NUMBER && (format.isSignaling(a) || format.isSignaling(b))) {
      return format.nanFrom(format, format.isSignaling(a) ? a : b);
    }
    if (this == PROPAGATE || (format.isNan(a) && format.isNan(b))) {
      return format.nanFrom(format, format.isNan(a) ? a : b);
    }
    return format.isNan(a) ? b : a;
  }
}
