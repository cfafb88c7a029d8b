package org.wavemu.decoder.instruction;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX8;

import java.util.StringJoiner;

/** The notation of {@link Modifier#FORMAT}: one name from gfx10, before it one or two. */
final class BufferFormat implements Notation {
  private static final int MOST = 127;
  private static final int USUAL_DATA = 1;
  private static final Names DATA =
      Names.counting(
          "BUF_DATA_FORMAT_",
          "INVALID 8 16 8_8 32 16_16 10_11_11 11_11_10 10_10_10_2 2_10_10_10 8_8_8_8 32_32"
              + " 16_16_16_16 32_32_32 32_32_32_32 RESERVED_15");

  private final InstructionSet set;
  private final boolean unified;
  private final Names numeric;

  BufferFormat(InstructionSet set) {
    this.set = set;
    unified = set.target().atLeast(GFX10);
    String sixth = set.target().atLeast(GFX8) ? "RESERVED_6" : "SNORM_OGL";
    numeric =
        Names.counting(
            "BUF_NUM_FORMAT_", "UNORM SNORM USCALED SSCALED UINT SINT " + sixth + " FLOAT");
  }

  @Override
  public void print(int value, StringBuilder text) {
    if (unified) {
      String name = set.symbols("FORMAT").name(value);
      text.append(name == null ? Integer.toString(value) : "[" + name + "]");
      return;
    }
    var names = new StringJoiner(",", "[", "]");
    if ((value & 15) != USUAL_DATA) {
      names.add(DATA.name(value & 15));
    }
    text.append(value >> 4 == 0 ? names : names.add(numeric.name(value >> 4)));
  }

  @Override
  public int parse(Cursor text) {
    if (!text.accept("[")) {
      return text.integer(0, MOST);
    }
    int value = unified && text.sees("BUF_FMT") ? set.symbols("FORMAT").parse(text) : pair(text);
    text.expect("]");
    return value;
  }

  /** Reads any {@code dfmt:N}, {@code nfmt:N} and {@code format:N} into a format. */
  static int parseNumbers(Cursor text, int format) {
    while (text.seesAfter(text.peekWord(), ":")) {
      AssemblyException unknown = text.error("expected a scalar offset");
      String word = text.word();
      text.expect(":");
      format =
          switch (word) {
            case "dfmt" -> (format & ~15) | text.integer(0, 15);
            case "nfmt" -> (format & 15) | text.integer(0, 7) << 4;
            case "format" -> text.integer(0, MOST);
            default -> throw unknown;
          };
      text.accept(",");
    }
    return format;
  }

  private int pair(Cursor text) {
    int data = USUAL_DATA;
    int number = 0;
    do {
      if (text.sees("BUF_NUM")) {
        number = numeric.parse(text);
      } else {
        data = DATA.parse(text);
      }
    } while (text.accept(","));
    if (!unified) {
      return number << 4 | data;
    }
    String joined = DATA.name(data) + "_" + numeric.name(number);
    String name = joined.replace("DATA_FORMAT", "FMT").replace("BUF_NUM_FORMAT_", "");
    int value = set.symbols("FORMAT").value(name);
    if (value < 0) {
      throw text.error("this target has no format " + name);
    }
    return value;
  }
}
