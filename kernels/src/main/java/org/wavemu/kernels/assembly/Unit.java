package org.wavemu.kernels.assembly;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.elf.ByteWriter;
import org.wavemu.kernels.elf.Section;

/** The state of one assembly: its sections, its symbols, and the work left until all are known. */
final class Unit {
  static final String TEXT = ".text";
  private static final int MOST_BYTES = 64 << 20;
  private static final int MOST_SECTIONS = 30_000;

  final int waveSize;
  final SymbolTable symbols = new SymbolTable();
  final Map<String, OutputSection> sections = new LinkedHashMap<>();

  /**
   * The lines whose branch gets a no-op after it. If it grows, the file must be assembled again.
   */
  final Set<Integer> paddedBranches;

  private final List<Runnable> deferred = new ArrayList<>();
  private long bytes;

  Target target;
  int codeObjectVersion = 6;
  OutputSection section =
      new OutputSection(TEXT, Section.PROGBITS, Section.ALLOC | Section.EXECUTE);

  Unit(Target target, int waveSize, Set<Integer> paddedBranches) {
    this.paddedBranches = paddedBranches;
    this.target = target;
    this.waveSize = waveSize;
    sections.put(TEXT, section);
  }

  /** The section with a name. The type and flags count only if it is new. */
  OutputSection section(String name, int type, int flags, Place place) {
    if (sections.size() > MOST_SECTIONS) {
      throw place.error("there are more sections than the limit of " + MOST_SECTIONS);
    }
    return sections.computeIfAbsent(name, _ -> new OutputSection(name, type, flags));
  }

  /** The end of the current section, once it is sure that this many more bytes are allowed. */
  ByteWriter reserve(long count, Place place) {
    if (count < 0) {
      throw place.error("a size cannot be negative");
    }
    if (count > MOST_BYTES - bytes) {
      throw place.error("the output is larger than the limit of 64 MiB");
    }
    bytes += count;
    return section.contents;
  }

  /** A label with no name at the end of the current section. */
  SymbolEntry here() {
    return place(new SymbolEntry("."));
  }

  void defineLabel(SymbolEntry symbol, Place place) {
    if (symbol.isDefined()) {
      throw place.error("'" + symbol.name + "' is already defined");
    }
    place(symbol);
  }

  private SymbolEntry place(SymbolEntry label) {
    label.section = section;
    label.offset = section.size();
    return label;
  }

  Expression expression(Cursor cursor) {
    return new ExpressionParser(cursor, this).parse();
  }

  Evaluator evaluator(Place place) {
    return new Evaluator(target, place);
  }

  /** Reads an expression whose value must be known by now, and be within a range. */
  long constant(Cursor cursor, long least, long most) {
    Place place = cursor.place();
    return within(evaluator(place).constant(expression(cursor)), least, most, place);
  }

  static long within(long value, long least, long most, Place place) {
    if (value < least || value > most) {
      throw place.error("expected a value from " + least + " to " + most + ", not " + value);
    }
    return value;
  }

  /** Runs an action after the last line. */
  void defer(Runnable action) {
    deferred.add(action);
  }

  void finish() {
    deferred.forEach(Runnable::run);
  }
}
