package org.wavemu.kernels.printf;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** OpenCL's arguments, whose sizes the metadata lists with the format. */
final class OpenClArguments implements Arguments {
  private final ByteBuffer bytes;
  private final List<Integer> sizes;
  private final String format;
  private int index;
  private int missingTerminators;

  /** A call's format and the size of each argument. */
  record Call(String format, List<Integer> sizes) {
    private static final Pattern ESCAPE = Pattern.compile("\\\\([abfnrv]|72)");

    /** From {@code size:...:format}, in which colons and control characters are escaped. */
    static Call parse(List<String> fields) {
      String format =
          ESCAPE
              .matcher(fields.getLast())
              .replaceAll(match -> "\007\b\f\n\r\013:".charAt(escapeNumber(match.group(1))) + "");
      List<String> sizes = fields.subList(0, fields.size() - 1);
      return new Call(format, sizes.stream().map(Integer::valueOf).toList());
    }

    private static int escapeNumber(String escape) {
      return "abfnrv72".indexOf(escape);
    }
  }

  private OpenClArguments(Call call, ByteBuffer records) {
    this.sizes = call.sizes;
    this.format = call.format;
    this.bytes = Arguments.take(records, sizes.stream().mapToInt(size -> size).sum());
    this.missingTerminators = unwrittenWords();
  }

  /** The text of the next record, which starts with the number of its call. */
  static String print(ByteBuffer records, Map<Long, Call> calls) {
    Call call = calls.get(Integer.toUnsignedLong(records.getInt()));
    return call == null ? "" : new OpenClArguments(call, records).format(call.format);
  }

  @Override
  public @Nullable String next(Conversion written) {
    Conversion conversion = written.resolved(() -> Arguments.number(argument()));
    if (index >= sizes.size()) {
      return null;
    } else if (conversion.kind() == 's') {
      return conversion.text(string());
    }
    ByteBuffer argument = argument();
    int slots = conversion.elements() == 3 ? 4 : conversion.elements();
    int size = Math.clamp(argument.remaining() / slots, 1, Long.BYTES);
    var elements = new ArrayList<String>();
    for (int n = 0; n < conversion.elements(); n++) {
      long bits = Arguments.number(Arguments.take(argument, size));
      elements.add(
          conversion.isFloat() ? conversion.text(real(bits, size)) : conversion.text(bits, size));
    }
    return String.join(",", elements);
  }

  private static double real(long bits, int size) {
    return switch (size) {
      case 2 -> Float.float16ToFloat((short) bits);
      case 4 -> Float.intBitsToFloat((int) bits);
      default -> Double.longBitsToDouble(bits);
    };
  }

  private ByteBuffer argument() {
    return Arguments.take(bytes, index < sizes.size() ? sizes.get(index++) : 0);
  }

  /**
   * LLVM reserves a word for the terminator of a string whose length is a multiple of 4, but does
   * not store it: what follows comes a word early, and the record's last word stays unwritten.
   */
  private String string() {
    int size = sizes.get(index++);
    if (missingTerminators > 0 && size > 4 && size <= bytes.remaining()) {
      int last = bytes.getInt(bytes.position() + size - 4);
      if (!couldEndAString(last) || missingTerminators >= longStringsLeft()) {
        missingTerminators--;
        size -= 4;
      }
    }
    return Arguments.string(Arguments.take(bytes, size));
  }

  private static boolean couldEndAString(int word) {
    return word >>> 24 == 0 && (word & 0xff) >= '\t';
  }

  /** Counts the string at hand too. */
  private long longStringsLeft() {
    List<Conversion> conversions = conversions();
    return IntStream.range(index - 1, Math.min(sizes.size(), conversions.size()))
        .filter(n -> conversions.get(n).kind() == 's' && sizes.get(n) > 4)
        .count();
  }

  private int unwrittenWords() {
    int words = 0;
    while (4 * (words + 1) <= bytes.limit()
        && bytes.getInt(bytes.limit() - 4 * (words + 1)) == PrintfBuffer.UNWRITTEN) {
      words++;
    }
    List<Conversion> conversions = words == 0 ? List.of() : conversions();
    boolean endsInPadding = !conversions.isEmpty() && conversions.getLast().elements() == 3;
    return endsInPadding ? words - sizes.getLast() / 16 : words;
  }

  private List<Conversion> conversions() {
    var conversions = new ArrayList<Conversion>();
    for (Matcher match = Conversion.PATTERN.matcher(format); match.find(); ) {
      conversions.add(Conversion.of(match));
    }
    conversions.removeIf(conversion -> conversion.kind() == '%');
    return conversions;
  }
}
