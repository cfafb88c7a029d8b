package org.wavemu.cli.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Cells of text, which the terminal and the page both show.
 *
 * @param numeric how many of the first columns hold numbers
 */
record Table(List<String> headings, int numeric, List<List<String>> rows) {
  /** The columns with something in them. */
  List<Integer> usedColumns() {
    return IntStream.range(0, headings.size())
        .filter(column -> rows.stream().anyMatch(row -> !row.get(column).isEmpty()))
        .boxed()
        .toList();
  }

  /** Aligned lines, each indented and ended. */
  String text() {
    List<List<String>> all = new ArrayList<>(rows);
    if (!String.join("", headings).isEmpty()) {
      all.addFirst(headings);
    }
    List<StringBuilder> lines = all.stream().map(_ -> new StringBuilder()).toList();
    for (int column : usedColumns()) {
      int width = all.stream().mapToInt(row -> row.get(column).length()).max().orElse(0);
      for (int row = 0; row < all.size(); row++) {
        String cell = all.get(row).get(column);
        String padding = " ".repeat(width - cell.length());
        lines.get(row).append("  ").append(column < numeric ? padding + cell : cell + padding);
      }
    }
    return lines.stream()
        .map(line -> line.toString().stripTrailing() + "\n")
        .collect(Collectors.joining());
  }
}
