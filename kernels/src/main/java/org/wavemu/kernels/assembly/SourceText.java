package org.wavemu.kernels.assembly;

import java.util.Iterator;

/** The lines of an assembly file, with comments blanked so that columns stay as they are. */
final class SourceText {
  private final String origin;
  private final Iterator<String> lines;
  private int number;
  private boolean inBlockComment;

  SourceText(String text, String origin) {
    this.origin = origin;
    lines = (text.startsWith("\uFEFF") ? text.substring(1) : text).lines().iterator();
  }

  boolean hasNext() {
    return lines.hasNext();
  }

  Cursor next() {
    return withoutComments(nextRaw());
  }

  /** The start of the next line, with its comments. */
  Place nextRaw() {
    return new Place(origin, ++number, lines.next(), 0);
  }

  Cursor withoutComments(Place line) {
    String text = line.text();
    var code = new StringBuilder(text.length());
    boolean isHashComment = text.stripLeading().startsWith("#");
    while (code.length() < text.length()) {
      int at = code.length();
      char c = text.charAt(at);
      if (inBlockComment || text.startsWith("/*", at)) {
        int close = text.indexOf("*/", inBlockComment ? at : at + 2);
        inBlockComment = close < 0;
        code.repeat(' ', (inBlockComment ? text.length() : close + 2) - at);
      } else if (c == ';' || text.startsWith("//", at) || isHashComment) {
        break;
      } else if (c == '"' || c == '\'') {
        code.append(text, at, endOfQuote(text, at));
      } else {
        // Text pasted from a web page has non-breaking spaces.
        code.append(c == '\u00a0' ? ' ' : c);
      }
    }
    return new Cursor(code.toString(), line);
  }

  private static int endOfQuote(String text, int start) {
    int at = start + 1;
    while (at < text.length() && text.charAt(at) != text.charAt(start)) {
      at += text.charAt(at) == '\\' ? 2 : 1;
    }
    return Math.min(at + 1, text.length());
  }
}
