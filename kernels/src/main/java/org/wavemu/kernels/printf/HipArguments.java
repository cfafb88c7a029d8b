package org.wavemu.kernels.printf;

import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** HIP's arguments: every number has 8 bytes, and strings are copied and padded to 8. */
record HipArguments(ByteBuffer bytes) implements Arguments {
  private static final int SLOT = 8;
  private static final int CONSTANT_FORMAT = 2;

  /**
   * The text of the next record. Its first word has its size, and says whether the format follows,
   * or only its hash.
   */
  static String print(ByteBuffer records, Map<Long, String> formatsByHash) {
    int control = records.getInt();
    var arguments = new HipArguments(Arguments.take(records, (control >>> 2) - Integer.BYTES));
    String format =
        (control & CONSTANT_FORMAT) != 0
            ? formatsByHash.getOrDefault(arguments.number(), "")
            : arguments.string();
    return arguments.format(format);
  }

  @Override
  public @Nullable String next(Conversion written) {
    Conversion conversion = written.resolved(this::number);
    if (!bytes.hasRemaining()) {
      return null;
    } else if (conversion.kind() == 's') {
      return conversion.text(string());
    }
    return conversion.isFloat()
        ? conversion.text(Double.longBitsToDouble(number()))
        : conversion.text(number(), SLOT);
  }

  private long number() {
    return Arguments.number(Arguments.take(bytes, SLOT));
  }

  private String string() {
    int padded = Math.ceilDiv(Arguments.stringLength(bytes) + 1, SLOT) * SLOT;
    return Arguments.string(Arguments.take(bytes, padded));
  }
}
