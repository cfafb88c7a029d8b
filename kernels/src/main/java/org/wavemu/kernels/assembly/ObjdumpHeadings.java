package org.wavemu.kernels.assembly;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wavemu.kernels.object.CodeObject;

/** The lines that {@code llvm-objdump} prints around instructions, so that its output assembles. */
final class ObjdumpHeadings {
  private static final String FILE = "file format elf64-amdgpu";
  private static final String SECTION = "Disassembly of section ";
  private static final String SKIPPED_ZEROS = "...";
  private static final Pattern SYMBOL = Pattern.compile("(0\\p{XDigit}{15} )?<(.+)>:");

  private final Unit unit;
  private final SectionDirectives sections;
  private long sectionAddress;
  private boolean zerosSkipped;

  ObjdumpHeadings(Unit unit, SectionDirectives sections) {
    this.unit = unit;
    this.sections = sections;
  }

  /** Reads a line if it is such a heading, and tells whether it was. */
  boolean apply(Cursor cursor) {
    Place place = cursor.place();
    int start = cursor.mark();
    String line = cursor.rest();
    Matcher symbol = SYMBOL.matcher(line);
    if (line.startsWith(SECTION) && line.endsWith(":")) {
      unit.section = sections.standard(line.substring(SECTION.length(), line.length() - 1), place);
    } else if (line.equals(SKIPPED_ZEROS)) {
      zerosSkipped = true;
    } else if (symbol.matches()) {
      if (symbol.group(1) != null) {
        moveTo(Long.parseLong(symbol.group(1).strip(), 16), place);
      }
      label(symbol.group(2), place);
    } else if (!line.endsWith(FILE)) {
      cursor.reset(start);
      return false;
    }
    return true;
  }

  private void moveTo(long address, Place place) {
    long gap = address - sectionAddress - unit.section.size();
    if (zerosSkipped && unit.section.size() > 0) {
      unit.reserve(gap, place).zeros((int) gap);
    }
    zerosSkipped = false;
    sectionAddress = address - unit.section.size();
  }

  /** A descriptor's symbol is left to the block that follows, and a section's is no label. */
  private void label(String name, Place place) {
    if (!name.endsWith(CodeObject.DESCRIPTOR_SUFFIX) && !name.equals(unit.section.name)) {
      unit.defineLabel(unit.symbols.get(name), place);
    }
  }
}
