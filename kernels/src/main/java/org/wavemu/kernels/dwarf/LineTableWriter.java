package org.wavemu.kernels.dwarf;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.wavemu.kernels.elf.ByteWriter;

/** Writes units of {@code .debug_line} in DWARF 4, with none of its compact special opcodes. */
public final class LineTableWriter {
  private static final byte[] OPERAND_COUNTS = {0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1};

  /** The code from an offset in a section on comes from a place in a source file. */
  public record Row(int offset, SourceLine source) {}

  private LineTableWriter() {}

  /**
   * Appends the unit for one section of code.
   *
   * @return where in the output the section's 8-byte address belongs
   */
  public static int append(ByteWriter out, List<Row> rows, int sectionSize) {
    Map<String, Integer> files = new LinkedHashMap<>();
    for (Row row : rows) {
      files.putIfAbsent(row.source().file(), files.size() + 1);
    }
    int start = out.size();
    byte[] header = header(files.keySet());
    out.i32(0).u16(4).i32(header.length).bytes(header);
    int address = out.u8(LineProgram.EXTENDED).u8(9).u8(LineProgram.SET_ADDRESS).size();
    out.i64(0);
    int offset = 0;
    int line = 1;
    for (Row row : rows) {
      out.u8(LineProgram.SET_FILE).leb128(files.getOrDefault(row.source().file(), 0));
      out.u8(LineProgram.SET_COLUMN).leb128(row.source().column());
      out.u8(LineProgram.ADVANCE_LINE).leb128((long) row.source().line() - line);
      out.u8(LineProgram.ADVANCE_PC).leb128((long) row.offset() - offset).u8(LineProgram.COPY);
      offset = row.offset();
      line = row.source().line();
    }
    out.u8(LineProgram.ADVANCE_PC).leb128((long) sectionSize - offset);
    out.u8(LineProgram.EXTENDED).u8(1).u8(LineProgram.END_SEQUENCE);
    out.patch(start, 4, out.size() - start - 4L);
    return address;
  }

  private static byte[] header(Iterable<String> files) {
    var header = new ByteWriter();
    header.u8(1).u8(1).u8(1); // addresses count bytes, no VLIW, and rows are statements
    header.u8(-5).u8(14).u8(OPERAND_COUNTS.length + 1).bytes(OPERAND_COUNTS);
    header.u8(0); // no directories
    for (String file : files) {
      header.name(file).zeros(3);
    }
    return header.u8(0).toArray();
  }
}
