package org.wavemu.memory.number;

/** A rounding direction. */
public enum Rounding {
  NEAREST_EVEN,
  UP,
  DOWN,
  TOWARD_ZERO;

  /** The direction that the low two bits name, as in the MODE register. */
  public static Rounding ofField(int field) {
    return switch (field & 3) {
      case 0 -> NEAREST_EVEN;
      case 1 -> UP;
      case 2 -> DOWN;
      default -> TOWARD_ZERO;
    };
  }

  /** Whether an inexact number of this sign always moves away from zero. */
  public boolean movesAwayFromZero(boolean negative) {
    return this == (negative ? DOWN : UP);
  }

  /** Whether a number of this sign that is too large becomes infinite, not the largest finite. */
  public boolean overflowsToInfinity(boolean negative) {
    return this == NEAREST_EVEN || movesAwayFromZero(negative);
  }
}
