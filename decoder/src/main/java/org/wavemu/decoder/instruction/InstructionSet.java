package org.wavemu.decoder.instruction;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;

/** The layouts and opcodes that some processors share. Each table is read when first needed. */
final class InstructionSet {
  private static final List<String> ROWS = Table.lines("instruction-sets.txt");
  private static final Map<String, InstructionSet> BY_NAME = new ConcurrentHashMap<>();
  private static final List<String> TABLES =
      List.of(
          "scalar",
          "vector",
          "compare",
          "smem",
          "flat",
          "ds",
          "buffer",
          "packed",
          "dual",
          "graphics");

  private final Target target;
  private final Set<String> lineage = new LinkedHashSet<>();
  private final Layouts layouts;
  private final Map<String, OpcodeTable> tables = new ConcurrentHashMap<>();
  private final Map<String, Names> symbols = new ConcurrentHashMap<>();
  private final ScalarCodes scalarCodes;
  private final OpcodeIndex index;

  private InstructionSet(String name) {
    target = Target.named(row(name).get(2));
    for (String set = name; !set.equals("-"); set = row(set).get(1)) {
      lineage.add(set);
    }
    layouts = new Layouts(lineage);
    scalarCodes = new ScalarCodes(target);
    index = new OpcodeIndex(this);
  }

  /** The instruction set of a processor. */
  static InstructionSet of(Target target) {
    List<String> row = rowListing(target.name());
    row = row != null ? row : rowListing(target.name().concat("?"));
    if (row == null) {
      throw new InputException("the instruction encodings of " + target.name() + " are not known");
    }
    return BY_NAME.computeIfAbsent(row.getFirst(), InstructionSet::new);
  }

  /** The row of {@code instruction-sets.txt} that lists a processor. */
  static @Nullable List<String> rowListing(String processor) {
    for (String line : ROWS) {
      if (line.contains(processor)) {
        List<String> words = Table.split(line, ' ');
        if (words.lastIndexOf(processor) > 1) {
          return words;
        }
      }
    }
    return null;
  }

  /** Every instruction set, each after its ancestors. */
  static List<InstructionSet> all() {
    return ROWS.stream().map(line -> of(Target.named(Table.split(line, ' ').get(2)))).toList();
  }

  /** The sets that this one descends from, the nearest first. */
  List<InstructionSet> ancestors() {
    return lineage.stream().skip(1).map(name -> of(Target.named(row(name).get(2)))).toList();
  }

  private static List<String> row(String name) {
    for (String line : ROWS) {
      if (line.startsWith(name) && line.charAt(name.length()) == ' ') {
        return Table.split(line, ' ');
      }
    }
    throw new IllegalArgumentException(name);
  }

  /** A processor that has this set, to be asked for features. */
  Target target() {
    return target;
  }

  ScalarCodes scalarCodes() {
    return scalarCodes;
  }

  OpcodeIndex index() {
    return index;
  }

  /** The names of this set and of its ancestors. */
  Set<String> lineage() {
    return lineage;
  }

  Layouts layouts() {
    return layouts;
  }

  /** The table that holds the opcodes of a layout. */
  OpcodeTable tableOf(Layout layout) {
    return table(
        switch (layout.format()) {
          case SOP1, SOP2, SOPK, SOPC, SOPP -> "scalar";
          case SMEM -> "smem";
          case VOP1, VOP2, VOP3, VINTRP -> "vector";
          case VOPC -> "compare";
          case VOP3P -> "packed";
          case VOPD, VOPD3 -> "dual";
          case DS -> "ds";
          case MUBUF, MTBUF -> "buffer";
          case FLAT, GLOBAL, SCRATCH -> "flat";
          case VINTERP, LDSDIR, MIMG, EXP -> "graphics";
        });
  }

  List<Opcode> opcodes() {
    List<Opcode> all = new ArrayList<>();
    for (String name : TABLES) {
      all.addAll(table(name).all());
    }
    return all;
  }

  private OpcodeTable table(String name) {
    return tables.computeIfAbsent(name, _ -> new OpcodeTable(this, name));
  }

  /** The names of hardware registers ({@code HWREG}), messages or buffer formats. */
  Names symbols(String kind) {
    return symbols.computeIfAbsent(kind, this::readSymbols);
  }

  private Names readSymbols(String kind) {
    Map<Integer, String> names = new HashMap<>();
    for (String line : Table.lines("opcodes/symbols.txt")) {
      Row row = Row.parse(line, lineage);
      if (row != null && row.layout().equals(kind)) {
        names.put(row.number(), row.name());
      }
    }
    return new Names(names);
  }
}
