package org.wavemu.kernels.assembly;

import org.jspecify.annotations.Nullable;
import org.wavemu.kernels.elf.ElfSymbol;

/** What a file has said of a symbol so far. It is a label, a definition, or still undefined. */
final class SymbolEntry {
  final String name;
  @Nullable OutputSection section;
  int offset;
  @Nullable Expression definition;

  int type = ElfSymbol.NO_TYPE;
  int binding = ElfSymbol.LOCAL;
  int visibility = ElfSymbol.DEFAULT;
  long size;

  SymbolEntry(String name) {
    this.name = name;
  }

  boolean isDefined() {
    return section != null || definition != null;
  }

  /** Whether it is left out of the object file's symbol table. */
  boolean isTemporary() {
    return name.startsWith(".L") || name.equals(".") || Character.isDigit(name.charAt(0));
  }
}
