package org.wavemu.kernels.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.wavemu.decoder.InputException;

/**
 * What precedes the data of a {@code .npy} file, in versions 1 to 3 of the format.
 *
 * @param length how many bytes precede the data
 */
record NpyHeader(
    ElementType type, boolean bigEndian, boolean fortranOrder, List<Long> shape, int length) {
  private static final String MAGIC = "\u0093NUMPY";
  private static final int VERSION_END = 8;
  private static final int LONGEST = 1 << 16;
  private static final int MOST_DIMENSIONS = 64;
  private static final int DATA_ALIGNMENT = 64;

  private static final Pattern DESCR = field("descr", "['\"]([<>|=]?)([^'\"]{0,20})['\"]");
  private static final Pattern ORDER = field("fortran_order", "(True|False)");
  private static final Pattern SHAPE = field("shape", "\\(([\\d\\s,L]*)\\)");
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  private static Pattern field(String key, String value) {
    return Pattern.compile("['\"]" + key + "['\"]\\s*:\\s*" + value);
  }

  static NpyHeader parse(Elements.Source file, long size) {
    var start = new byte[VERSION_END + Integer.BYTES];
    if (size >= start.length) {
      file.read(0, start);
    }
    if (!new String(start, ISO_8859_1).startsWith(MAGIC)) {
      throw new InputException("not a .npy file");
    }
    int version = start[MAGIC.length()];
    if (version < 1 || version > 3) {
      throw new InputException("version " + version + " of the .npy format is not known");
    }
    ElementType lengthType = version == 1 ? ElementType.U16 : ElementType.U32;
    int textStart = VERSION_END + lengthType.bytes();
    long textLength = lengthType.get(start, VERSION_END / lengthType.bytes());
    if (textLength > Math.min(LONGEST, size - textStart)) {
      throw new InputException("the header is cut short, or over the limit of 64 KiB");
    }
    var bytes = new byte[(int) textLength];
    file.read(textStart, bytes);
    var text = new String(bytes, ISO_8859_1);
    Matcher descr = find(DESCR, text, "plain element type; records and objects are not read");
    return new NpyHeader(
        type(descr.group(2)),
        descr.group(1).equals(">"),
        find(ORDER, text, "fortran_order").group(1).equals("True"),
        shape(find(SHAPE, text, "shape").group(1)),
        textStart + bytes.length);
  }

  private static Matcher find(Pattern field, String text, String what) {
    Matcher matcher = field.matcher(text);
    if (!matcher.find()) {
      throw new InputException("the header has no " + what);
    }
    return matcher;
  }

  private static ElementType type(String code) {
    // The ml_dtypes package saves bfloat16 and the 8-bit floats as V2, V1 and f1.
    String plain =
        switch (code) {
          case "b1", "?", "V1", "f1" -> "u1";
          case "V2" -> "u2";
          default -> code;
        };
    for (ElementType type : ElementType.values()) {
      if (code(type).equals(plain)) {
        return type;
      }
    }
    throw new InputException(
        "NumPy's type '" + code + "' is not an integer, boolean or real float");
  }

  private static String code(ElementType type) {
    String kind = type.isSigned() ? "i" : type.isFloat() && !type.isStoredAsInteger() ? "f" : "u";
    return kind + type.bytes();
  }

  private static List<Long> shape(String text) {
    List<Long> shape = new ArrayList<>();
    for (Matcher number = NUMBER.matcher(text); number.find(); ) {
      if (number.group().length() > 15 || shape.size() == MOST_DIMENSIONS) {
        throw new InputException("the shape is over the limit of 1 TiB in 64 dimensions");
      }
      shape.add(Long.parseLong(number.group()));
    }
    return shape;
  }

  /** The header of a version 1 file of these elements. */
  static byte[] of(Elements elements) {
    var text = new StringBuilder("{'descr': '");
    text.append(elements.type().bytes() == 1 ? '|' : '<').append(code(elements.type()));
    text.append("', 'fortran_order': False, 'shape': (");
    text.append(elements.shape().stream().map(String::valueOf).collect(Collectors.joining(", ")));
    text.append(elements.shape().size() == 1 ? ",), }" : "), }");
    int textStart = VERSION_END + Short.BYTES;
    text.repeat(' ', Math.floorMod(-(textStart + text.length() + 1), DATA_ALIGNMENT)).append('\n');
    String version = "\1\0";
    String length = "" + (char) (text.length() & 0xff) + (char) (text.length() >> Byte.SIZE);
    return (MAGIC + version + length + text).getBytes(ISO_8859_1);
  }
}
