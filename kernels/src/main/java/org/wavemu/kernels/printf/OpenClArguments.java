package org.wavemu.kernels.printf;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** OpenCL's arguments, whose sizes the metadata lists with the format. */
final class OpenClArguments implements Arguments {
  private final ByteBuffer bytes;
  private final List<Integer> sizes;
  private int index;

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
    this.bytes = Arguments.take(records, call.sizes.stream().mapToInt(size -> size).sum());
    this.sizes = new StoredSizes(Conversion.allIn(call.format), call.sizes, bytes).find();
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
      return conversion.text(Arguments.string(argument()));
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
}
