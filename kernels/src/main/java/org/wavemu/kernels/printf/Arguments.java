package org.wavemu.kernels.printf;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** The arguments of one call of {@code printf}, read in order. */
interface Arguments {
  /** The text for the next argument, or null if there is none. */
  @Nullable String next(Conversion conversion);

  /** A format with its conversions filled in. Those that lack an argument stay as written. */
  default String format(String format) {
    var text = new StringBuilder();
    Matcher match = Conversion.PATTERN.matcher(format);
    while (match.find()) {
      Conversion conversion = Conversion.of(match);
      String filled = conversion.kind() == '%' ? "%" : next(conversion);
      match.appendReplacement(text, "");
      text.append(filled == null ? match.group() : filled);
    }
    return match.appendTail(text).toString();
  }

  /** Takes up to {@code count} bytes from a buffer. */
  static ByteBuffer take(ByteBuffer from, int count) {
    int taken = Math.clamp(count, 0, from.remaining());
    ByteBuffer part = from.slice(from.position(), taken).order(ByteOrder.LITTLE_ENDIAN);
    from.position(from.position() + taken);
    return part;
  }

  /** How many bytes come before the next zero. */
  static int stringLength(ByteBuffer bytes) {
    int length = 0;
    while (length < bytes.remaining() && bytes.get(bytes.position() + length) != 0) {
      length++;
    }
    return length;
  }

  /** The string that the bytes start with. */
  static String string(ByteBuffer bytes) {
    return StandardCharsets.UTF_8.decode(take(bytes, stringLength(bytes))).toString();
  }

  /** The little-endian number in all the bytes. */
  static long number(ByteBuffer bytes) {
    long number = 0;
    for (int shift = 0; bytes.hasRemaining(); shift += Byte.SIZE) {
      number |= Byte.toUnsignedLong(bytes.get()) << shift;
    }
    return number;
  }
}
