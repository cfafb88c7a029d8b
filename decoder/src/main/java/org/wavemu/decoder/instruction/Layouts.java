package org.wavemu.decoder.instruction;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The rows of {@code layouts.txt} that hold for an instruction set, parsed when first needed. */
final class Layouts {
  /** These overlays of FLAT identify instructions of their own. */
  private static final List<String> SEGMENTS = List.of("GLOBAL", "SCRATCH");

  private final Map<String, String> rows = new LinkedHashMap<>();
  private final Map<String, Layout> parsed = new ConcurrentHashMap<>();

  Layouts(Set<String> lineage) {
    for (String line : Table.lines("layouts.txt")) {
      int first = line.indexOf(' ');
      int second = line.indexOf(' ', first + 1);
      if (lineage.contains(line.substring(first + 1, second))) {
        rows.put(line.substring(0, first), line.substring(second + 1));
        rows.remove(line.substring(0, first), "-");
      }
    }
  }

  private List<String> items(String row) {
    return Table.split(Objects.requireNonNull(rows.get(row), row), ' ');
  }

  Layout named(String name) {
    Layout layout = parsed.get(name);
    if (layout == null) {
      layout =
          SEGMENTS.contains(name)
              ? new Layout(name, named("FLAT"), items("+".concat(name)))
              : new Layout(name, items(name));
      parsed.put(name, layout);
    }
    return layout;
  }

  boolean has(String name) {
    return rows.containsKey(name);
  }

  boolean hasOverlay(String name) {
    return has("+".concat(name));
  }

  /** A layout under an overlay, or unchanged if there is no such overlay. */
  Layout overlay(Layout base, String name) {
    String row = "+".concat(name);
    if (!has(row)) {
      return base;
    }
    return parsed.computeIfAbsent(
        base.name().concat(row), key -> new Layout(key, base, items(row)));
  }

  /** The layouts whose first identifying bits suit a first dword, the most specific first. */
  List<Layout> startingWith(int word) {
    List<Layout> found = new ArrayList<>();
    for (var row : rows.entrySet()) {
      if (!row.getKey().startsWith("+") && startsWith(row.getValue(), word)) {
        insert(found, named(row.getKey()));
        for (String segment : row.getKey().equals("FLAT") ? SEGMENTS : List.<String>of()) {
          if (hasOverlay(segment)) {
            insert(found, named(segment));
          }
        }
      }
    }
    return found;
  }

  /** Tests a row's second item, which always gives the top bits. */
  private static boolean startsWith(String row, int word) {
    int equals = row.indexOf('=');
    int colon = row.lastIndexOf(':', equals);
    int lowest = colon < 0 ? Integer.SIZE - 1 : Integer.parseInt(row, colon + 1, equals, 10);
    return word >>> lowest == Layout.number(row.substring(equals + 1, row.indexOf(' ', equals)));
  }

  private static void insert(List<Layout> sorted, Layout layout) {
    int at = 0;
    while (at < sorted.size() && sorted.get(at).specificity() >= layout.specificity()) {
      at++;
    }
    sorted.add(at, layout);
  }
}
