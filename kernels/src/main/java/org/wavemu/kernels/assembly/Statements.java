package org.wavemu.kernels.assembly;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.elf.ElfSymbol;

/** Reads a file line by line, and hands each statement to the class that knows it. */
final class Statements {
  private static final Set<String> IGNORED = Set.of(".ident", ".addrsig", ".addrsig_sym");

  private static final List<String> VERSION_PARTS = List.of("number", "minor", "stepping");

  private final Unit unit;
  private final SourceText source;
  private final Instructions instructions;
  private final DataDirectives data;
  private final SectionDirectives sections;
  private final SymbolDirectives symbols;
  private final LineDirectives lines;

  Statements(String text, String origin, Unit unit) {
    this.unit = unit;
    source = new SourceText(text, origin);
    instructions = new Instructions(unit, text.contains(Instructions.NEXT_FREE));
    data = new DataDirectives(unit);
    sections = new SectionDirectives(unit);
    symbols = new SymbolDirectives(unit);
    lines = new LineDirectives(unit);
    String[] version = unit.target.isaVersion().split("\\.", -1);
    for (int i = 0; i < version.length; i++) {
      unit.symbols.get(".amdgcn.gfx_generation_" + VERSION_PARTS.get(i)).definition =
          new Expression.Constant(Integer.parseInt(version[i]));
    }
  }

  void readAll() {
    var headings = new ObjdumpHeadings(unit, sections);
    while (source.hasNext()) {
      Cursor cursor = source.next();
      if (!headings.apply(cursor)) {
        while (!cursor.atEnd()) {
          statement(cursor);
        }
      }
    }
    unit.finish();
  }

  /** Reads a label, or else the rest of the line. */
  private void statement(Cursor cursor) {
    Place place = cursor.place();
    int start = cursor.mark();
    if (cursor.peek() != '"' && !Cursor.isWordPart(cursor.peek())) {
      throw place.error("expected a label, a directive or an instruction");
    }
    String name = cursor.name();
    if (cursor.accept(":")) {
      unit.defineLabel(unit.symbols.forLabel(name), place);
      return;
    }
    if (cursor.accept("=")) {
      symbols.assign(unit.symbols.get(name), cursor);
    } else if (name.startsWith(".")) {
      directive(name.toLowerCase(Locale.ROOT), cursor, place);
    } else {
      cursor.reset(start);
      lines.instructionAt(place);
      instructions.assemble(cursor);
    }
    cursor.expectEnd();
  }

  private void directive(String name, Cursor cursor, Place place) {
    if (sections.apply(name, cursor) || symbols.apply(name, cursor) || lines.apply(name, cursor)) {
      return;
    }
    switch (name) {
      case ".amdgcn_target" -> checkTarget(cursor);
      case ".amdhsa_code_object_version" ->
          unit.codeObjectVersion = (int) unit.constant(cursor, 4, 6);
      case ".amdhsa_kernel" -> KernelBlock.read(cursor, source, unit);
      case ".amdgpu_metadata" -> MetadataBlock.read(place, source, unit);
      case ".comm", ".lcomm" -> common(cursor);
      default -> {
        if (IGNORED.contains(name) || name.startsWith(".cfi_") || unit.section.isDebug()) {
          cursor.rest();
        } else if (!data.apply(name, cursor)) {
          throw place.error(
              Assembler.usesMacros(name)
                  ? name + " needs clang: wavemu's assembler has no macros, conditions or includes"
                  : "unknown directive " + name);
        }
      }
    }
  }

  private void checkTarget(Cursor cursor) {
    Place place = cursor.place();
    String id = cursor.name();
    Target named;
    try {
      named = Target.named(id);
    } catch (InputException e) {
      throw place.error(String.valueOf(e.getMessage()));
    }
    if (!unit.target.canRun(named)) {
      throw place.error("the file is written for " + named + ", not for " + unit.target);
    }
    unit.target = named;
  }

  /** A variable of some size and alignment that starts as zeros. */
  private void common(Cursor cursor) {
    Place place = cursor.place();
    SymbolEntry symbol = symbols.subject(cursor);
    symbol.type = ElfSymbol.OBJECT;
    symbol.size = unit.constant(cursor, 0, Integer.MAX_VALUE);
    int alignment = cursor.accept(",") ? data.byteAlignment(cursor) : 1;
    OutputSection current = unit.section;
    unit.section = sections.standard(".bss", place);
    unit.section.alignment = Math.max(unit.section.alignment, alignment);
    unit.reserve(symbol.size + alignment, place).alignTo(alignment);
    unit.defineLabel(symbol, place);
    unit.section.contents.zeros((int) symbol.size);
    unit.section = current;
  }
}
