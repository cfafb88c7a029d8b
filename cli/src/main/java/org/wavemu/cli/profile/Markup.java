package org.wavemu.cli.profile;

import java.util.ArrayDeque;
import java.util.Locale;
import org.wavemu.emulator.timing.issue.Stall;

/** Builds HTML or SVG. Text and attributes are escaped, so users' words stay words. */
final class Markup {
  private final StringBuilder out = new StringBuilder();
  private final ArrayDeque<String> opened = new ArrayDeque<>();

  /** Opens an element. The attributes are names and values in turn. */
  Markup open(String tag, Object... attributes) {
    out.append('<').append(tag);
    for (int i = 0; i < attributes.length; i += 2) {
      Object value = attributes[i + 1];
      out.append(' ').append(attributes[i]).append("=\"");
      text(value instanceof Double number ? coordinate(number) : value.toString());
      out.append('"');
    }
    out.append('>');
    opened.push(tag);
    return this;
  }

  Markup close() {
    out.append("</").append(opened.pop()).append('>');
    return this;
  }

  /** An element that holds only text. */
  Markup element(String tag, String text, Object... attributes) {
    return open(tag, attributes).text(text).close();
  }

  Markup text(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '<' -> out.append("&lt;");
        case '>' -> out.append("&gt;");
        case '&' -> out.append("&amp;");
        case '"' -> out.append("&quot;");
        default -> out.append(c);
      }
    }
    return this;
  }

  static String coordinate(double value) {
    return Double.toString(Math.round(10 * value) / 10.0);
  }

  /** The style class that gives a cause its colour. */
  static String classOf(Stall stall) {
    return stall.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return out.toString();
  }
}
