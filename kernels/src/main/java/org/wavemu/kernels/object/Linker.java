package org.wavemu.kernels.object;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.wavemu.kernels.elf.ByteReader;
import org.wavemu.kernels.elf.ByteWriter;
import org.wavemu.kernels.elf.ElfFile;
import org.wavemu.kernels.elf.ElfSymbol;
import org.wavemu.kernels.elf.Relocation;
import org.wavemu.kernels.elf.Section;
import org.wavemu.kernels.elf.SizeLimit;

/**
 * Lays an object's sections out as one image and applies its relocations. A linked object keeps its
 * addresses. A relocatable one gets its code first, then its data, then a global offset table.
 */
final class Linker {
  private static final int SLOT_BYTES = 8;

  private final ElfFile elf;
  private final long[] addresses;
  private final Map<Integer, List<ElfSymbol>> symbolTables = new HashMap<>();
  private final Map<Integer, Long> slots = new HashMap<>();
  private long end;

  Linker(ElfFile elf) {
    this.elf = elf;
    addresses = new long[elf.sections().size()];
    for (boolean code : new boolean[] {true, false}) {
      for (Section section : elf.sections()) {
        if (section.isLoaded() && section.isCode() == code) {
          addresses[section.index()] =
              elf.isRelocatable()
                  ? append(section.size(), section.alignment())
                  : occupy(section.address(), section.size());
        }
      }
    }
    for (Section table : elf.sections()) {
      if (table.type() == Section.SYMTAB || table.type() == Section.DYNSYM) {
        symbolTables.put(table.index(), elf.symbols(table));
      } else if (elf.isRelocatable() && patchesImage(table)) {
        reserveSlots(table);
      }
    }
  }

  private long append(long size, long alignment) {
    long unit = Math.max(1, checked(alignment));
    return occupy(Math.ceilDiv(end, unit) * unit, size);
  }

  private long occupy(long address, long size) {
    end = checked(Math.max(end, checked(address) + checked(size)));
    return address;
  }

  private long checked(long size) {
    return SizeLimit.check(size, elf.origin());
  }

  private void reserveSlots(Section table) {
    for (Relocation relocation : elf.relocations(table)) {
      if (relocation.type().usesGlobalOffsetTable() && !slots.containsKey(relocation.symbol())) {
        slots.put(relocation.symbol(), append(SLOT_BYTES, SLOT_BYTES));
      }
    }
  }

  private boolean patchesImage(Section table) {
    return table.holdsRelocations()
        && (elf.isRelocatable() ? elf.section(table.info()) : table).isLoaded();
  }

  int imageSize() {
    return (int) end;
  }

  long address(Section section) {
    return addresses[section.index()];
  }

  /** The entries of all symbol tables that stand for a place in the image. */
  List<ElfSymbol> placedSymbols() {
    List<ElfSymbol> placed = new ArrayList<>();
    for (List<ElfSymbol> table : symbolTables.values()) {
      for (ElfSymbol symbol : table) {
        if (symbol.section() < addresses.length && elf.section(symbol.section()).isLoaded()) {
          placed.add(symbol);
        }
      }
    }
    return placed;
  }

  long address(ElfSymbol symbol) {
    return symbol.value() + (elf.isRelocatable() ? address(elf.section(symbol.section())) : 0);
  }

  /**
   * The image as it is when loaded at {@code base}.
   *
   * @param complete whether an undefined symbol is an error; if not, it counts as zero
   */
  byte[] image(long base, boolean complete) {
    byte[] image = SizeLimit.allocate(end, elf.origin());
    for (Section section : elf.sections()) {
      if (section.isLoaded()) {
        ByteBuffer contents = elf.contents(section).buffer();
        int length = (int) Math.min(contents.limit(), section.size());
        contents.get(image, (int) address(section), length);
      }
    }
    for (Section table : elf.sections()) {
      if (patchesImage(table)) {
        relocate(image, table, base, complete);
      }
    }
    return image;
  }

  /** The contents of a section that is not loaded, with the addresses of an image at zero. */
  ByteReader debugSection(String name) {
    Section section = elf.section(name).orElse(null);
    byte[] contents = section == null ? new byte[0] : elf.contents(section).toArray();
    if (section != null && elf.isRelocatable() && !section.isLoaded()) {
      for (Section table : elf.sections()) {
        if (table.holdsRelocations() && table.info() == section.index()) {
          relocate(contents, table, 0, false);
        }
      }
    }
    return new ByteReader(ByteBuffer.wrap(contents), elf.origin() + ": " + name);
  }

  private void relocate(byte[] bytes, Section table, long base, boolean complete) {
    long start = elf.isRelocatable() ? address(elf.section(table.info())) : 0;
    for (Relocation relocation : elf.relocations(table)) {
      Relocation.Type type = relocation.type();
      long destination =
          type == Relocation.Type.RELATIVE64
              ? base
              : resolve(table, relocation.symbol(), base, complete);
      Long slot = type.usesGlobalOffsetTable() ? slots.get(relocation.symbol()) : null;
      if (slot != null) {
        store(bytes, slot, SLOT_BYTES, destination);
        destination = base + slot;
      }
      long place = start + relocation.offset();
      store(
          bytes, place, type.bytes(), type.value(destination + relocation.addend(), base + place));
    }
  }

  private long resolve(Section table, int index, long base, boolean complete) {
    if (index == 0) {
      return 0;
    }
    List<ElfSymbol> symbols = symbolTables.getOrDefault(table.link(), List.of());
    if (index < 0 || index >= symbols.size()) {
      throw elf.error("damaged: a relocation names symbol " + index + ", which it does not have");
    }
    ElfSymbol symbol = symbols.get(index);
    if (symbol.section() == ElfSymbol.ABSOLUTE) {
      return symbol.value();
    }
    if (symbol.section() != ElfSymbol.UNDEFINED && symbol.section() < addresses.length) {
      return base + address(symbol);
    }
    if (complete && symbol.binding() != ElfSymbol.WEAK) {
      throw elf.error("undefined symbol '" + symbol.name() + "'; link the code that defines it");
    }
    return 0;
  }

  private void store(byte[] bytes, long offset, int width, long value) {
    if (offset < 0 || offset > bytes.length - width) {
      throw elf.error("damaged: a relocation lies outside its section");
    }
    ByteWriter.store(bytes, (int) offset, width, value);
  }
}
