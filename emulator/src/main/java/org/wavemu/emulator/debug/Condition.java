package org.wavemu.emulator.debug;

import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.wave.Wave;

/**
 * Comparisons of registers with numbers, joined by {@code &&} and {@code ||}: {@code s4 == 3 &&
 * v1[5] < 0.5}. A vector register with no lane holds if it does in any active lane. A decimal
 * integer compares as signed, a hexadecimal one as unsigned, and a number with a point as a float.
 */
public final class Condition {
  private static final Pattern COMPARISON =
      Pattern.compile(
          "\\s*(\\S+?)\\s*(==|!=|<=|>=|<|>)\\s*(?:(0x\\p{XDigit}{1,16})|(-?\\d{1,18})|(-?\\d*\\.\\d+(?:e-?\\d+)?))\\s*");

  private Condition() {}

  public static Predicate<Wave> parse(String text, int waveSize) {
    List<List<Predicate<Wave>>> alternatives =
        Stream.of(text.split("\\|\\|", -1))
            .map(all ->
                Stream.of(all.split("&&", -1)).map(one -> comparison(one, waveSize)).toList())
            .toList();
    return wave ->
        alternatives.stream().anyMatch(all -> all.stream().allMatch(one -> one.test(wave)));
  }

  private static Predicate<Wave> comparison(String text, int waveSize) {
    Matcher parts = COMPARISON.matcher(text);
    if (!parts.matches()) {
      throw new InputException(
          "'" + text.strip() + "' is no condition; write one like s4 == 3 or v1[5] < 0.5");
    }
    Lanes lanes = Lanes.parse(parts.group(1), waveSize);
    boolean wide = lanes.register().dwords() > 1;
    LongToDoubleFunction excess;
    if (parts.group(3) != null) {
      long limit = Long.parseUnsignedLong(parts.group(3).substring(2), 16);
      excess = bits -> Long.compareUnsigned(bits, limit);
    } else if (parts.group(4) != null) {
      long limit = Long.parseLong(parts.group(4));
      excess = bits -> Long.compare(wide ? bits : (int) bits, limit);
    } else {
      double limit = Double.parseDouble(parts.group(5));
      excess =
          bits ->
              wide
                  ? Double.longBitsToDouble(bits) - limit
                  : Float.intBitsToFloat((int) bits) - (float) limit;
    }
    String relation = parts.group(2);
    return wave ->
        lanes
            .chosenOrActive(wave)
            .anyMatch(
                lane -> holds(relation, excess.applyAsDouble(lanes.register().bits(wave, lane))));
  }

  private static boolean holds(String relation, double excess) {
    return switch (relation) {
      case "==" -> excess == 0;
      case "!=" -> excess != 0;
      case "<" -> excess < 0;
      case "<=" -> excess <= 0;
      case ">" -> excess > 0;
      default -> excess >= 0;
    };
  }
}
