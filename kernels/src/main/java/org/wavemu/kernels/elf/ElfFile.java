package org.wavemu.kernels.elf;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.wavemu.decoder.InputException;

/** A view of an ELF file. Contents are not copied, and no size in a header is taken on trust. */
public final class ElfFile {
  static final String MAGIC = "\177ELF";
  static final int CLASS_64_LITTLE_ENDIAN = 0x0102;
  static final int RELOCATABLE = 1;
  static final int MACHINE_AMDGPU = 224;
  static final int SECTION_HEADER_BYTES = 64;
  private static final int EXTENDED_INDEX = 0xffff;

  private final ByteReader file;
  private final int abiVersion;
  private final int type;
  private final int machine;
  private final int flags;
  private final List<Section> sections;
  private int nameBytes;

  public static boolean matches(ByteReader file) {
    return file.startsWith(MAGIC);
  }

  public ElfFile(ByteReader file) {
    this.file = file;
    if (!matches(file) || file.from(4).u16() != CLASS_64_LITTLE_ENDIAN) {
      throw file.error("not a 64-bit little-endian ELF file");
    }
    abiVersion = file.from(8).u8();
    type = file.from(16).u16();
    machine = file.from(18).u16();
    flags = file.from(48).i32();
    sections = readSections(file.from(40).i64(), file.from(60).u16(), file.from(62).u16());
  }

  private List<Section> readSections(long tableOffset, int shortCount, int shortNamesIndex) {
    if (tableOffset == 0) {
      throw file.error("its section headers were stripped");
    }
    ByteReader table = file.from(tableOffset);
    // A count or index too large for the file header is kept in the first section header.
    long count = shortCount == 0 ? table.from(32).i64() : shortCount;
    long namesIndex = shortNamesIndex == EXTENDED_INDEX ? table.from(40).u32() : shortNamesIndex;
    ByteReader namesExtent = table.from(namesIndex * SECTION_HEADER_BYTES + 24);
    ByteReader names = file.slice(namesExtent.i64(), namesExtent.i64());
    List<Section> result = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      ByteReader header = table.take(SECTION_HEADER_BYTES);
      result.add(
          new Section(
              index,
              name(names, header.u32()),
              /* type= */ header.i32(),
              /* flags= */ header.i64(),
              /* address= */ header.i64(),
              /* offset= */ header.i64(),
              /* size= */ header.i64(),
              /* link= */ header.i32(),
              /* info= */ header.i32(),
              /* alignment= */ header.i64()));
    }
    return List.copyOf(result);
  }

  /** Many entries can share one long name, so a small file could fill the heap with copies. */
  private String name(ByteReader names, long offset) {
    String name = names.from(offset).name();
    nameBytes = SizeLimit.check((long) nameBytes + name.length(), origin());
    return name;
  }

  public String origin() {
    return file.origin();
  }

  public InputException error(String cause) {
    return file.error(cause);
  }

  public boolean isAmdgpu() {
    return machine == MACHINE_AMDGPU;
  }

  public boolean isRelocatable() {
    return type == RELOCATABLE;
  }

  public int abiVersion() {
    return abiVersion;
  }

  public int flags() {
    return flags;
  }

  public List<Section> sections() {
    return sections;
  }

  public Section section(int index) {
    if (index < 0 || index >= sections.size()) {
      throw error("damaged: it has no section " + index);
    }
    return sections.get(index);
  }

  public Optional<Section> section(String name) {
    for (Section section : sections) {
      if (section.name().equals(name)) {
        return Optional.of(section);
      }
    }
    return Optional.empty();
  }

  /** A section's bytes, decompressed if need be. */
  public ByteReader contents(Section section) {
    if (section.type() == Section.NOBITS) {
      return file.slice(0, 0);
    }
    ByteReader contents = file.slice(section.offset(), section.size());
    if ((section.flags() & Section.COMPRESSED) == 0) {
      return contents;
    }
    return Compression.numbered(contents.i32() - 1, contents)
        .expand(contents.from(24), contents.from(8).i64());
  }

  /** The entries of a symbol table. */
  public List<ElfSymbol> symbols(Section table) {
    ByteReader names = contents(section(table.link()));
    ByteReader entries = contents(table);
    List<ElfSymbol> symbols = new ArrayList<>();
    while (entries.hasRemaining()) {
      String name = name(names, entries.u32());
      int info = entries.u8();
      int visibility = entries.u8() & 3;
      symbols.add(
          new ElfSymbol(
              name, info & 15, info >> 4, visibility, entries.u16(), entries.i64(), entries.i64()));
    }
    return symbols;
  }

  /** The entries of a relocation table. Addends that are kept in place are fetched from there. */
  public List<Relocation> relocations(Section table) {
    ByteReader entries = contents(table);
    List<Relocation> relocations = new ArrayList<>();
    while (entries.hasRemaining()) {
      long offset = entries.i64();
      Relocation.Type kind = Relocation.Type.numbered(entries.i32(), entries);
      int symbol = entries.i32();
      long addend =
          table.type() == Section.RELA ? entries.i64() : addendInPlace(table, offset, kind);
      relocations.add(new Relocation(offset, kind, symbol, addend));
    }
    return relocations;
  }

  private long addendInPlace(Section table, long offset, Relocation.Type kind) {
    if (!isRelocatable()) {
      throw error("it was linked for another runtime than HSA: its relocations have no addends");
    }
    ByteReader field = file.from(section(table.info()).offset() + offset);
    return switch (kind.bytes()) {
      case 8 -> field.i64();
      case 4 -> field.i32();
      default -> 0;
    };
  }

  /** The bodies of the notes with an owner and type. */
  public List<ByteReader> notes(String owner, int noteType) {
    List<ByteReader> bodies = new ArrayList<>();
    for (Section section : sections) {
      if (section.type() != Section.NOTE) {
        continue;
      }
      ByteReader notes = contents(section);
      while (notes.hasRemaining()) {
        long nameSize = notes.u32();
        long bodySize = notes.u32();
        boolean wanted = notes.i32() == noteType;
        ByteReader name = notes.take(nameSize + 3 & ~3);
        ByteReader body = notes.take(bodySize);
        notes.skip(Math.min(-bodySize & 3, notes.size() - notes.position()));
        if (wanted && name.startsWith(owner)) {
          bodies.add(body);
        }
      }
    }
    return bodies;
  }
}
