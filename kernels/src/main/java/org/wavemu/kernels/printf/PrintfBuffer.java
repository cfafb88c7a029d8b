package org.wavemu.kernels.printf;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The buffer that a launch's {@code printf} calls fill. Two words, the bytes used and the size,
 * come before the records.
 */
public final class PrintfBuffer {
  /** The size of the buffer. A call that finds it full prints nothing, and returns -1. */
  public static final int BYTES = 4 << 20;

  static final int UNWRITTEN = 0x7fd5a3c1;

  private static final int HEADER_WORDS = 2;

  /** HIP's formats are {@code 0:0:hash,format}, and OpenCL's {@code id:count:size:...:format}. */
  private static final Pattern HIP =
      Pattern.compile("0:0:(\\p{XDigit}{1,16}),(.*)", Pattern.DOTALL);

  private static final Pattern OPENCL = Pattern.compile("(?:\\d{1,6}:){2,}+[^:]*");

  private PrintfBuffer() {}

  /** Makes a buffer of {@link #BYTES} empty. */
  public static void clear(int[] words) {
    Arrays.fill(words, UNWRITTEN);
    words[0] = 0;
    words[1] = Integer.BYTES * words.length;
  }

  /** What the records print, given the formats in the program's metadata. */
  public static String text(int[] words, List<String> formats) {
    var hip = new HashMap<Long, String>();
    var openCl = new HashMap<Long, OpenClArguments.Call>();
    for (String format : formats) {
      Matcher match = HIP.matcher(format);
      if (match.matches()) {
        hip.put(Long.parseUnsignedLong(match.group(1), 16), match.group(2));
      } else if (OPENCL.matcher(format).matches()) {
        List<String> fields = List.of(format.split(":", -1));
        openCl.put(
            Long.valueOf(fields.getFirst()),
            OpenClArguments.Call.parse(fields.subList(2, fields.size())));
      }
    }

    int used = Math.clamp(words[0] / Integer.BYTES, 0, words.length - HEADER_WORDS);
    ByteBuffer records = ByteBuffer.allocate(Integer.BYTES * used).order(ByteOrder.LITTLE_ENDIAN);
    records.asIntBuffer().put(words, HEADER_WORDS, used);
    var text = new StringBuilder();
    while (records.remaining() >= Integer.BYTES) {
      text.append(
          hip.isEmpty()
              ? OpenClArguments.print(records, openCl)
              : HipArguments.print(records, hip));
    }
    return text.toString();
  }
}
