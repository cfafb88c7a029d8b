package org.wavemu.kernels.assembly;

import java.util.Locale;
import org.wavemu.kernels.elf.ByteWriter;

/** The directives that put numbers, strings and padding into a section. */
final class DataDirectives {
  /** {@code s_nop 0}, which is the same on every target. */
  static final int NOP = 0xbf800000;

  private static final int LARGEST_ALIGNMENT_POWER = 20;

  private final Unit unit;

  DataDirectives(Unit unit) {
    this.unit = unit;
  }

  /** Carries out a directive, and tells whether it is one of these. */
  boolean apply(String directive, Cursor cursor) {
    switch (directive) {
      case ".byte" -> integers(cursor, 1);
      case ".short", ".hword", ".2byte" -> integers(cursor, 2);
      case ".long", ".int", ".4byte" -> integers(cursor, 4);
      case ".quad", ".8byte" -> integers(cursor, 8);
      case ".float", ".single" -> floats(cursor, 4);
      case ".double" -> floats(cursor, 8);
      case ".ascii" -> strings(cursor, 0);
      case ".asciz", ".string" -> strings(cursor, 1);
      case ".zero", ".space", ".skip" ->
          repeat(cursor.place(), any(cursor), 1, optional(cursor, 0));
      case ".fill" -> fill(cursor);
      case ".align", ".balign" -> align(cursor, byteAlignment(cursor), 1);
      case ".balignl" -> align(cursor, byteAlignment(cursor), 4);
      case ".p2align" -> align(cursor, powerAlignment(cursor), 1);
      case ".p2alignl" -> align(cursor, powerAlignment(cursor), 4);
      default -> {
        return false;
      }
    }
    return true;
  }

  private void integers(Cursor cursor, int width) {
    do {
      Place place = cursor.place();
      Expression expression = unit.expression(cursor);
      var hole =
          new Hole(Hole.Kind.DATA, unit.section, unit.section.size(), width, expression, place);
      unit.reserve(width, place).zeros(width);
      if (expression instanceof Expression.Constant) {
        hole.fill(unit);
      } else {
        unit.defer(() -> hole.fill(unit));
      }
    } while (cursor.accept(","));
  }

  private void floats(Cursor cursor, int width) {
    do {
      Place place = cursor.place();
      String text =
          cursor
              .field()
              .toLowerCase(Locale.ROOT)
              .replaceFirst("inf(inity)?", "Infinity")
              .replace("nan", "NaN");
      try {
        long bits =
            width == 4
                ? Float.floatToRawIntBits(Float.parseFloat(text))
                : Double.doubleToRawLongBits(Double.parseDouble(text));
        unit.reserve(width, place).value(bits, width);
      } catch (NumberFormatException e) {
        throw place.error("expected a floating-point number");
      }
    } while (cursor.accept(","));
  }

  private void strings(Cursor cursor, int terminators) {
    do {
      Place place = cursor.place();
      byte[] bytes = cursor.quoted();
      unit.reserve((long) bytes.length + terminators, place).bytes(bytes).zeros(terminators);
    } while (cursor.accept(","));
  }

  private void fill(Cursor cursor) {
    Place place = cursor.place();
    long count = unit.constant(cursor, 0, Integer.MAX_VALUE);
    int width = cursor.accept(",") ? (int) unit.constant(cursor, 1, 8) : 1;
    // Wider units take only 32 bits of the value, as in the GNU assembler.
    repeat(place, count, width, optional(cursor, 0) & 0xffffffffL);
  }

  private void repeat(Place place, long count, int width, long value) {
    ByteWriter out = unit.reserve(count * width, place);
    for (long i = 0; i < count; i++) {
      out.value(value, width);
    }
  }

  int byteAlignment(Cursor cursor) {
    Place place = cursor.place();
    int alignment = (int) Math.max(1, unit.constant(cursor, 0, 1 << LARGEST_ALIGNMENT_POWER));
    if (Integer.bitCount(alignment) != 1) {
      throw place.error("an alignment must be a power of two");
    }
    return alignment;
  }

  private int powerAlignment(Cursor cursor) {
    return 1 << unit.constant(cursor, 0, LARGEST_ALIGNMENT_POWER);
  }

  private void align(Cursor cursor, int alignment, int width) {
    Place place = cursor.place();
    long filler = optional(cursor, 0);
    long mostPadding = optional(cursor, alignment);
    unit.section.alignment = Math.max(unit.section.alignment, alignment);
    int padding = Math.floorMod(-unit.section.size(), alignment);
    if (padding <= mostPadding) {
      boolean nops = unit.section.isCode() && filler == 0 && width == 1;
      int step = nops ? 4 : width;
      repeat(place, padding % step, 1, 0);
      repeat(place, padding / step, step, nops ? NOP : filler);
    }
  }

  private long any(Cursor cursor) {
    return unit.constant(cursor, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  private long optional(Cursor cursor, long otherwise) {
    return cursor.accept(",") && !cursor.sees(",") ? any(cursor) : otherwise;
  }
}
