package org.wavemu.kernels.dwarf;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.wavemu.kernels.elf.ByteReader;

/** Maps addresses to source lines and back. Code that belongs to no line is left out. */
public final class LineTable {
  /**
   * The code from {@code start} to just before {@code end}, which comes from one place.
   *
   * @param statement whether the compiler recommends it for a breakpoint
   */
  public record Span(long start, long end, SourceLine source, boolean statement) {}

  private final NavigableMap<Long, Span> spans = new TreeMap<>();

  private LineTable() {}

  /** Reads {@code .debug_line} of DWARF 2 to 5, with the two sections that hold its strings. */
  public static LineTable parse(ByteReader lines, ByteReader lineStrings, ByteReader strings) {
    var table = new LineTable();
    while (lines.hasRemaining()) {
      var header = new LineHeader(lines, lineStrings, strings);
      new LineProgram(header, span -> table.spans.put(span.start(), span)).run();
    }
    return table;
  }

  public boolean isEmpty() {
    return spans.isEmpty();
  }

  /** All spans, by address. */
  public List<Span> spans() {
    return List.copyOf(spans.values());
  }

  public Optional<SourceLine> at(long address) {
    Map.Entry<Long, Span> before = spans.floorEntry(address);
    return before == null || address >= before.getValue().end()
        ? Optional.empty()
        : Optional.of(before.getValue().source());
  }

  /**
   * Where a breakpoint on a line belongs: the first statement of each stretch of its code.
   *
   * @param file a path, or the end of one
   */
  public List<Long> addressesOf(String file, int line) {
    List<Long> addresses = new ArrayList<>();
    boolean inStretch = false;
    for (Span span : spans.values()) {
      boolean onLine = span.source().line() == line && sameFile(span.source().file(), file);
      if (onLine && span.statement() && !inStretch) {
        addresses.add(span.start());
      }
      inStretch = onLine && (inStretch || span.statement());
    }
    return addresses;
  }

  private static boolean sameFile(String a, String b) {
    return a.equals(b) || a.endsWith("/" + b) || b.endsWith("/" + a);
  }
}
