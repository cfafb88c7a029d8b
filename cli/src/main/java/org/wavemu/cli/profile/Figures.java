package org.wavemu.cli.profile;

import java.util.Locale;
import java.util.OptionalDouble;

/** How numbers are written. */
final class Figures {
  private Figures() {}

  static String count(double value) {
    return String.format(Locale.ROOT, "%,d", Math.round(value));
  }

  /** With one decimal while that still tells something. */
  static String amount(double value) {
    return Math.abs(value) >= 100 ? count(value) : String.format(Locale.ROOT, "%.1f", value);
  }

  static String percent(double share) {
    return Math.round(100 * share) + "%";
  }

  static String percent(OptionalDouble share) {
    return share.isPresent() ? percent(share.getAsDouble()) : "";
  }

  static String factor(OptionalDouble factor) {
    return factor.isPresent() ? amount(factor.getAsDouble()) + "x" : "";
  }

  static String plural(long count, String noun) {
    return count((double) count) + " " + noun + (count == 1 ? "" : noun.endsWith("h") ? "es" : "s");
  }
}
