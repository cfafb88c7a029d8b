package org.wavemu.kernels.assembly;

import org.wavemu.decoder.InputException;

/**
 * A position in an assembly file.
 *
 * @param line counted from one
 * @param index into the line's text, counted from zero
 */
record Place(String origin, int line, String text, int index) {
  private static final int LONGEST_QUOTED = 200;

  Place at(int otherIndex) {
    return new Place(origin, line, text, Math.clamp(otherIndex, 0, text.length()));
  }

  /** An error in the form that editors know, with the line quoted and the place marked. */
  InputException error(String cause) {
    String quote =
        text.length() > LONGEST_QUOTED
            ? ""
            : "\n"
                + text.stripTrailing()
                + "\n"
                + text.substring(0, index).replaceAll("[^\t]", " ")
                + "^";
    return new InputException(origin + ":" + line + ":" + (index + 1) + ": " + cause + quote);
  }
}
