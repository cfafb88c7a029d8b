package org.wavemu.memory.number;

/** A rounding direction. The constants are in the order of the MODE register's two-bit fields. */
public enum Rounding {
  NEAREST_EVEN,
  UP,
  DOWN,
  TOWARD_ZERO;

  /** Whether an inexact number of this sign always moves away from zero. */
  public boolean movesAwayFromZero(boolean negative) {
    return this == (negative ? DOWN : UP);
  }

  /** Whether a number of this sign that is too large becomes infinite, not the largest finite. */
  public boolean overflowsToInfinity(boolean negative) {
    return this == NEAREST_EVEN || movesAwayFromZero(negative);
  }
}
