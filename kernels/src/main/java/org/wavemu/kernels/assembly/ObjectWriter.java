package org.wavemu.kernels.assembly;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.wavemu.kernels.assembly.OutputSection.Unresolved;
import org.wavemu.kernels.dwarf.LineTableWriter;
import org.wavemu.kernels.elf.ElfSymbol;
import org.wavemu.kernels.elf.ElfWriter;
import org.wavemu.kernels.elf.Relocation;
import org.wavemu.kernels.elf.Section;

/** Turns a finished assembly into a relocatable ELF file. */
final class ObjectWriter {
  private final Unit unit;
  private final ElfWriter elf = new ElfWriter();
  private final List<OutputSection> sections = new ArrayList<>();
  private final Map<OutputSection, Integer> sectionIndices = new HashMap<>();
  private final Map<SymbolEntry, Integer> symbolIndices = new HashMap<>();
  private final List<ElfSymbol> symbols = new ArrayList<>();

  private ObjectWriter(Unit unit) {
    this.unit = unit;
  }

  static byte[] write(Unit unit) {
    return new ObjectWriter(unit).write();
  }

  private byte[] write() {
    for (OutputSection section : unit.sections.values()) {
      if (!section.isDebug()) {
        add(section);
      }
    }
    add(lineTable());
    addSymbols();
    for (OutputSection section : sections) {
      if (!section.unresolved.isEmpty()) {
        elf.addRelocations(
            indexOf(section), section.unresolved.stream().map(this::relocation).toList());
      }
    }
    return elf.finish(symbols, unit.codeObjectVersion - 2, unit.target.elfFlags());
  }

  /** Each section has a symbol, numbered like it, through which temporary labels are reached. */
  private void add(OutputSection section) {
    int index = ElfWriter.FIRST_SECTION + sections.size();
    byte[] contents = section.type == Section.NOBITS ? new byte[0] : section.contents.toArray();
    elf.addSection(
        section.name, section.type, section.flags, section.alignment, contents, section.size());
    sections.add(section);
    sectionIndices.put(section, index);
    symbols.add(new ElfSymbol("", ElfSymbol.SECTION, ElfSymbol.LOCAL, 0, index, 0, 0));
  }

  private OutputSection lineTable() {
    var table = new OutputSection(".debug_line", Section.PROGBITS, 0);
    for (OutputSection section : sections) {
      if (section.isCode() && !section.lines.isEmpty()) {
        var start = new SymbolEntry(".");
        start.section = section;
        int field = LineTableWriter.append(table.contents, section.lines, section.size());
        table.unresolved.add(new Unresolved(field, Relocation.Type.ABS64, start, 0));
      }
    }
    return table;
  }

  private void addSymbols() {
    Set<SymbolEntry> used = new HashSet<>();
    for (OutputSection section : sections) {
      section.unresolved.forEach(field -> used.add(field.symbol()));
    }
    List<SymbolEntry> global = new ArrayList<>();
    for (SymbolEntry symbol : unit.symbols.all()) {
      boolean placed = sectionIndices.containsKey(symbol.section);
      if (!placed && used.contains(symbol)) {
        global.add(symbol);
      } else if (placed && symbol.binding != ElfSymbol.LOCAL) {
        global.add(symbol);
      } else if (placed && !symbol.isTemporary()) {
        add(symbol, ElfSymbol.LOCAL);
      }
    }
    for (SymbolEntry symbol : global) {
      add(symbol, Math.max(symbol.binding, ElfSymbol.GLOBAL));
    }
  }

  private void add(SymbolEntry symbol, int binding) {
    int section = sectionIndices.getOrDefault(symbol.section, ElfSymbol.UNDEFINED);
    symbols.add(
        new ElfSymbol(
            symbol.name,
            symbol.type,
            binding,
            symbol.visibility,
            section,
            symbol.offset,
            symbol.size));
    symbolIndices.put(symbol, symbols.size());
  }

  private Relocation relocation(Unresolved field) {
    SymbolEntry symbol = field.symbol();
    Integer index = symbolIndices.get(symbol);
    if (index != null) {
      return new Relocation(field.offset(), field.type(), index, field.addend());
    }
    int section = sectionIndices.getOrDefault(symbol.section, ElfWriter.FIRST_SECTION - 1);
    return new Relocation(
        field.offset(),
        field.type(),
        section - ElfWriter.FIRST_SECTION + 1,
        field.addend() + symbol.offset);
  }

  private int indexOf(OutputSection section) {
    return sectionIndices.getOrDefault(section, ElfSymbol.UNDEFINED);
  }
}
