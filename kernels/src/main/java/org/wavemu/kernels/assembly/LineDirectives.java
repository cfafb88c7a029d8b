package org.wavemu.kernels.assembly;

import java.util.HashMap;
import java.util.Map;
import org.wavemu.kernels.dwarf.LineTableWriter.Row;
import org.wavemu.kernels.dwarf.SourceLine;

/**
 * Gives instructions their source lines: those of the file itself, until a {@code .loc} names
 * others.
 */
final class LineDirectives {
  private final Unit unit;
  private final Map<Long, String> files = new HashMap<>();
  private boolean located;

  LineDirectives(Unit unit) {
    this.unit = unit;
  }

  /** Carries out a directive, and tells whether it is one of these. */
  boolean apply(String directive, Cursor cursor) {
    switch (directive) {
      case ".file" -> file(cursor);
      case ".loc" -> locate(cursor);
      default -> {
        return false;
      }
    }
    cursor.rest(); // checksums and flags
    return true;
  }

  void instructionAt(Place place) {
    if (!located) {
      add(new SourceLine(place.origin(), place.line(), place.index() + 1));
    }
  }

  private void file(Cursor cursor) {
    if (cursor.peek() == '"') {
      return;
    }
    long number = number(cursor);
    String path = cursor.accept("\"\"") ? "" : cursor.name();
    if (cursor.peek() == '"') {
      String name = cursor.name();
      path = path.isEmpty() || name.startsWith("/") ? name : path + "/" + name;
    }
    files.put(number, path);
  }

  private void locate(Cursor cursor) {
    Place place = cursor.place();
    String file = files.get(number(cursor));
    if (file == null || file.isEmpty()) {
      throw place.error("no .file directive gave this number");
    }
    int line = (int) number(cursor);
    add(new SourceLine(file, line, Character.isDigit(cursor.peek()) ? (int) number(cursor) : 0));
    located = true;
  }

  private long number(Cursor cursor) {
    return unit.constant(cursor, 0, Integer.MAX_VALUE);
  }

  private void add(SourceLine source) {
    unit.section.lines.add(new Row(unit.section.size(), source));
  }
}
