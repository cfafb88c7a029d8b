package org.wavemu.kernels.elf;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.ArrayList;
import java.util.List;

/** Writes a relocatable AMDGPU object for the HSA runtime. */
public final class ElfWriter {
  private static final int HEADER_BYTES = 64;
  private static final int OS_ABI_HSA = 64;
  private static final int RELOCATION_BYTES = 24;
  private static final int INFO_IS_SECTION = 0x40;
  private static final int STRINGS_INDEX = 1;
  private static final int SYMBOLS_INDEX = 2;

  /** The index of the first section that is added. */
  public static final int FIRST_SECTION = 3;

  private final ByteWriter body = new ByteWriter().zeros(HEADER_BYTES);
  private final ByteWriter strings = new ByteWriter().u8(0);
  private final List<Section> sections = new ArrayList<>();

  /** Adds a section. One of type {@link Section#NOBITS} has a size and no contents. */
  public void addSection(
      String name, int type, int flags, int alignment, byte[] contents, long size) {
    sections.add(place(name, type, flags, alignment, contents, size, 0, 0));
  }

  /** Adds the relocations of the section with an index. */
  public void addRelocations(int section, List<Relocation> relocations) {
    var table = new ByteWriter();
    for (Relocation each : relocations) {
      table.i64(each.offset()).i32(each.type().number).i32(each.symbol()).i64(each.addend());
    }
    String name = ".rela" + sections.get(section - FIRST_SECTION).name();
    sections.add(
        place(
            name,
            Section.RELA,
            INFO_IS_SECTION,
            8,
            table.toArray(),
            table.size(),
            SYMBOLS_INDEX,
            section));
  }

  /** The file. Its symbols are numbered from one, and the local ones must come first. */
  public byte[] finish(List<ElfSymbol> symbols, int abiVersion, int flags) {
    sections.addFirst(symbolTable(symbols));
    int[] names = sections.stream().mapToInt(section -> intern(section.name())).toArray();
    int stringsName = intern(".strtab");
    Section stringTable = place("", Section.STRTAB, 0, 1, strings.toArray(), strings.size(), 0, 0);

    int tableOffset = body.alignTo(8).size();
    body.zeros(ElfFile.SECTION_HEADER_BYTES);
    writeHeader(stringsName, stringTable);
    for (int i = 0; i < names.length; i++) {
      writeHeader(names[i], sections.get(i));
    }
    byte[] file = body.toArray();
    byte[] header = fileHeader(abiVersion, flags, tableOffset);
    System.arraycopy(header, 0, file, 0, header.length);
    return file;
  }

  private byte[] fileHeader(int abiVersion, int flags, int tableOffset) {
    var header = new ByteWriter().bytes(ElfFile.MAGIC.getBytes(US_ASCII));
    header.u16(ElfFile.CLASS_64_LITTLE_ENDIAN).u8(1).u8(OS_ABI_HSA).u8(abiVersion).alignTo(16);
    header.u16(ElfFile.RELOCATABLE).u16(ElfFile.MACHINE_AMDGPU).i32(1);
    header.zeros(16); // no entry point and no program headers
    header.i64(tableOffset).i32(flags).u16(HEADER_BYTES).zeros(4);
    header.u16(ElfFile.SECTION_HEADER_BYTES).u16(sections.size() + 2).u16(STRINGS_INDEX);
    return header.toArray();
  }

  private Section symbolTable(List<ElfSymbol> symbols) {
    var table = new ByteWriter().zeros(ElfSymbol.BYTES);
    int firstGlobal = 1;
    for (ElfSymbol symbol : symbols) {
      table.i32(intern(symbol.name())).u8(symbol.binding() << 4 | symbol.type());
      table.u8(symbol.visibility()).u16(symbol.section()).i64(symbol.value()).i64(symbol.size());
      firstGlobal += symbol.binding() == ElfSymbol.LOCAL ? 1 : 0;
    }
    return place(
        ".symtab", Section.SYMTAB, 0, 8, table.toArray(), table.size(), STRINGS_INDEX, firstGlobal);
  }

  private Section place(
      String name,
      int type,
      int flags,
      int alignment,
      byte[] contents,
      long size,
      int link,
      int info) {
    int offset = body.alignTo(Math.min(alignment, 256)).size();
    body.bytes(contents);
    return new Section(0, name, type, flags, 0, offset, size, link, info, alignment);
  }

  private void writeHeader(int name, Section section) {
    body.i32(name).i32(section.type()).i64(section.flags()).i64(section.address());
    body.i64(section.offset()).i64(section.size()).i32(section.link()).i32(section.info());
    body.i64(section.alignment());
    body.i64(
        switch (section.type()) {
          case Section.SYMTAB -> ElfSymbol.BYTES;
          case Section.RELA -> RELOCATION_BYTES;
          default -> 0;
        });
  }

  private int intern(String name) {
    int offset = strings.size();
    strings.name(name);
    return offset;
  }
}
