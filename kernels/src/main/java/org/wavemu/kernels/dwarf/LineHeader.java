package org.wavemu.kernels.dwarf;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.kernels.elf.ByteReader;

/** The header of one compilation unit's line program, with its table of files. */
final class LineHeader {
  private static final long DWARF64 = 0xffffffffL;
  private static final int CONTENT_PATH = 1;
  private static final int CONTENT_DIRECTORY = 2;

  private static final int FORM_DATA2 = 0x05;
  private static final int FORM_DATA4 = 0x06;
  private static final int FORM_DATA8 = 0x07;
  private static final int FORM_STRING = 0x08;
  private static final int FORM_BLOCK = 0x09;
  private static final int FORM_DATA1 = 0x0b;
  private static final int FORM_STRP = 0x0e;
  private static final int FORM_UDATA = 0x0f;
  private static final int FORM_DATA16 = 0x1e;
  private static final int FORM_LINE_STRP = 0x1f;

  final int instructionBytes;
  final boolean statementByDefault;
  final int lineBase;
  final int lineRange;
  final int opcodeBase;
  final ByteReader operandCounts;
  final ByteReader program;

  private final boolean wideOffsets;
  private final ByteReader lineStrings;
  private final ByteReader strings;
  private final List<String> directories = new ArrayList<>();
  private final List<String> files = new ArrayList<>();

  /** Reads the next unit of a section. */
  LineHeader(ByteReader section, ByteReader lineStrings, ByteReader strings) {
    this.lineStrings = lineStrings;
    this.strings = strings;
    long length = section.u32();
    wideOffsets = length == DWARF64;
    program = section.take(wideOffsets ? section.i64() : length);
    int version = program.u16();
    if (version < 2 || version > 5) {
      throw section.error("a line table of the unknown version " + version);
    }
    program.skip(version >= 5 ? 2 : 0); // the sizes of an address and a segment selector
    ByteReader header = program.take(offset(program));
    instructionBytes = header.u8();
    header.skip(version >= 4 ? 1 : 0); // operations in an instruction, for VLIW
    statementByDefault = header.u8() != 0;
    lineBase = (byte) header.u8();
    lineRange = header.u8();
    opcodeBase = header.u8();
    operandCounts = header.take(opcodeBase - 1L);
    if (lineRange == 0) {
      throw section.error("damaged: its line range is zero");
    }
    if (version >= 5) {
      readEntries(header, directories);
      readEntries(header, files);
    } else {
      readOldEntries(header);
    }
  }

  String file(long index) {
    return entry(files, index);
  }

  private void readOldEntries(ByteReader header) {
    directories.add("");
    for (String name = header.name(); !name.isEmpty(); name = header.name()) {
      directories.add(name);
    }
    files.add("");
    for (String name = header.name(); !name.isEmpty(); name = header.name()) {
      files.add(resolve(header.unsignedLeb128(), name));
      header.unsignedLeb128(); // the time of the last change
      header.unsignedLeb128(); // the size
    }
  }

  private void readEntries(ByteReader header, List<String> paths) {
    long[][] format = new long[header.u8()][];
    for (int i = 0; i < format.length; i++) {
      format[i] = new long[] {header.unsignedLeb128(), header.unsignedLeb128()};
    }
    for (long left = header.unsignedLeb128(); left > 0 && format.length > 0; left--) {
      String name = "";
      long directory = 0;
      for (long[] field : format) {
        int form = (int) field[1];
        if (field[0] == CONTENT_PATH) {
          name = string(header, form);
        } else if (field[0] == CONTENT_DIRECTORY) {
          directory = number(header, form);
        } else {
          number(header, form);
        }
      }
      paths.add(resolve(directory, name));
    }
  }

  private String string(ByteReader header, int form) {
    return switch (form) {
      case FORM_STRING -> header.name();
      case FORM_LINE_STRP -> lineStrings.from(offset(header)).name();
      case FORM_STRP -> strings.from(offset(header)).name();
      default -> throw header.error("a file name has the unknown form " + form);
    };
  }

  /** Reads a field that is a number, and passes over any other. */
  private long number(ByteReader header, int form) {
    return switch (form) {
      case FORM_DATA1 -> header.u8();
      case FORM_DATA2 -> header.u16();
      case FORM_DATA4 -> header.u32();
      case FORM_DATA8 -> header.i64();
      case FORM_UDATA -> header.unsignedLeb128();
      case FORM_STRP, FORM_LINE_STRP -> offset(header);
      case FORM_DATA16 -> header.take(16).size();
      case FORM_BLOCK -> header.take(header.unsignedLeb128()).size();
      default -> string(header, form).length();
    };
  }

  private long offset(ByteReader from) {
    return wideOffsets ? from.i64() : from.u32();
  }

  private String resolve(long directoryIndex, String name) {
    String directory = entry(directories, directoryIndex);
    String relative = name.startsWith("./") ? name.substring(2) : name;
    return directory.isEmpty() || name.startsWith("/") ? relative : directory + "/" + relative;
  }

  private static String entry(List<String> paths, long index) {
    return index >= 0 && index < paths.size() ? paths.get((int) index) : "";
  }
}
