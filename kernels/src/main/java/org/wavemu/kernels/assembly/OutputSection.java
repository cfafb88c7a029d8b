package org.wavemu.kernels.assembly;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.kernels.dwarf.LineTableWriter;
import org.wavemu.kernels.elf.ByteWriter;
import org.wavemu.kernels.elf.Relocation;
import org.wavemu.kernels.elf.Section;

/** A section that is being assembled. */
final class OutputSection {
  /** A field that is left for the linker. */
  record Unresolved(int offset, Relocation.Type type, SymbolEntry symbol, long addend) {}

  final String name;
  final int type;
  final int flags;
  final ByteWriter contents = new ByteWriter();
  final List<Unresolved> unresolved = new ArrayList<>();
  final List<LineTableWriter.Row> lines = new ArrayList<>();
  int alignment;

  OutputSection(String name, int type, int flags) {
    this.name = name;
    this.type = type;
    this.flags = flags;
    alignment = isCode() || type == Section.NOTE ? 4 : 1;
  }

  int size() {
    return contents.size();
  }

  boolean isCode() {
    return (flags & Section.EXECUTE) != 0;
  }

  /** Whether it is a compiler's debugging data, which is dropped for a line table of our own. */
  boolean isDebug() {
    return name.startsWith(".debug_");
  }
}
