package org.wavemu.decoder.instruction;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads the text tables beside this class. */
final class Table {
  private Table() {}

  static String text(String name) {
    try (InputStream in = Objects.requireNonNull(Table.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The lines of a table that are not blank or comments, each joined with its continuations. */
  static List<String> lines(String name) {
    String text = text(name);
    List<String> lines = new ArrayList<>();
    for (int start = 0, end; start < text.length(); start = end + 1) {
      end = text.indexOf('\n', start);
      if (text.startsWith(" ", start)) {
        lines.add(lines.removeLast().concat(text.substring(start, end)));
      } else if (end > start && text.charAt(start) != '#') {
        lines.add(text.substring(start, end));
      }
    }
    return lines;
  }

  /** The parts of a text between separators, without empty ones. */
  static List<String> split(String text, char separator) {
    List<String> parts = new ArrayList<>();
    for (int start = 0, end; start < text.length(); start = end + 1) {
      end = text.indexOf(separator, start);
      end = end < 0 ? text.length() : end;
      if (end > start) {
        parts.add(text.substring(start, end));
      }
    }
    return parts;
  }
}
