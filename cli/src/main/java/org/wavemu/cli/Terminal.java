package org.wavemu.cli;

import java.util.HexFormat;

/** Keeps text from users' files from acting on the terminal. */
final class Terminal {
  private Terminal() {}

  /** The text with each control character but newline and tab written as an escape. */
  static String plain(String text) {
    var plain = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c) && c != '\n' && c != '\t') {
        plain.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
      } else {
        plain.append(c);
      }
    }
    return plain.toString();
  }
}
