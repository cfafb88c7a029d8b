package org.wavemu.kernels.assembly;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.wavemu.decoder.InputException;
import org.wavemu.kernels.elf.ByteWriter;

/** Reads the tokens of one statement. Every method first passes over white space. */
final class Cursor {
  private static final String ESCAPE_LETTERS = "bfnrt";
  private static final String ESCAPE_MEANINGS = "\b\f\n\r\t";

  private final String text;
  private final Place start;
  private int position;

  Cursor(String text, Place start) {
    this.text = text;
    this.start = start;
  }

  Place place() {
    peek();
    return start.at(start.index() + position);
  }

  InputException error(String cause) {
    return place().error(cause);
  }

  /** The next character, or zero at the end. */
  char peek() {
    while (position < text.length() && text.charAt(position) <= ' ') {
      position++;
    }
    return position < text.length() ? text.charAt(position) : 0;
  }

  boolean atEnd() {
    return peek() == 0;
  }

  boolean sees(String token) {
    return !atEnd() && text.startsWith(token, position);
  }

  boolean accept(String token) {
    boolean found = sees(token);
    position += found ? token.length() : 0;
    return found;
  }

  void expect(String token) {
    if (!accept(token)) {
      throw error("expected '" + token + "'");
    }
  }

  void expectEnd() {
    if (!atEnd()) {
      throw error("expected the end of the line");
    }
  }

  int mark() {
    return position;
  }

  void reset(int mark) {
    position = mark;
  }

  /** Reads all that is left. */
  String rest() {
    peek();
    String rest = text.substring(position).stripTrailing();
    position = text.length();
    return rest;
  }

  /** Reads the letters of a name or number, of which there may be none. */
  String word() {
    peek();
    int first = position;
    while (position < text.length() && isWordPart(text.charAt(position))) {
      position++;
    }
    return text.substring(first, position);
  }

  static boolean isWordPart(int c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '.' || c == '$';
  }

  /** Reads a name, which may be quoted. */
  String name() {
    String name = peek() == '"' ? new String(quoted(), UTF_8) : word();
    if (name.isEmpty()) {
      throw error("expected a name");
    }
    return name;
  }

  /** Reads up to the next comma. */
  String field() {
    peek();
    int comma = text.indexOf(',', position);
    String field = text.substring(position, comma < 0 ? text.length() : comma);
    position += field.length();
    return field.strip();
  }

  /** Reads a string or character literal with C's escapes. */
  byte[] quoted() {
    char quote = peek();
    if (quote != '"' && quote != '\'') {
      throw error("expected a string");
    }
    Place opening = place();
    var bytes = new ByteWriter();
    position++;
    while (position < text.length()) {
      int c = text.codePointAt(position);
      position += Character.charCount(c);
      if (c == quote) {
        return bytes.toArray();
      } else if (c == '\\' && position < text.length()) {
        bytes.u8(escape());
      } else {
        bytes.bytes(Character.toString(c).getBytes(UTF_8));
      }
    }
    throw opening.error("the string has no end");
  }

  private int escape() {
    char c = text.charAt(position);
    if (c >= '0' && c <= '7') {
      return digits(8, 3);
    }
    position++;
    int letter = ESCAPE_LETTERS.indexOf(c);
    return c == 'x' ? digits(16, 2) : letter < 0 ? c : ESCAPE_MEANINGS.charAt(letter);
  }

  private int digits(int radix, int most) {
    int value = 0;
    int end = Math.min(text.length(), position + most);
    while (position < end && Character.digit(text.charAt(position), radix) >= 0) {
      value = value * radix + Character.digit(text.charAt(position++), radix);
    }
    return value;
  }
}
