package org.wavemu.decoder.instruction;

import static org.wavemu.decoder.target.Generation.GFX9;

import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.target.Target;

/** The notation of the offset of {@code ds_swizzle_b32}, which is a pattern of lanes. */
final class Swizzle implements Notation {
  private static final int QUAD = 0x8000;
  private static final int ROTATE = 0xc000;
  private static final int FFT = 0xe000;
  private static final int LANE_BITS = 5;
  private static final int ALL = (1 << LANE_BITS) - 1;

  /** What a bit of the lane number becomes, by its results for 0 and for 1. */
  private static final String EFFECTS = "0pi1";

  private final boolean hasRotateAndFft;

  Swizzle(Target target) {
    hasRotateAndFft = target.atLeast(GFX9);
  }

  @Override
  public void print(int value, StringBuilder text) {
    String pattern = pattern(value);
    text.append(pattern == null ? Integer.toString(value) : "swizzle(" + pattern + ")");
  }

  private @Nullable String pattern(int value) {
    if (value >= FFT && hasRotateAndFft) {
      return "FFT," + (value & ALL);
    } else if (value >= ROTATE && hasRotateAndFft) {
      return "ROTATE," + (value >> 10 & 1) + "," + (value >> LANE_BITS & ALL);
    } else if ((value & 0xff00) == QUAD) {
      return "QUAD_PERM,%s,%s,%s,%s"
          .formatted(value & 3, value >> 2 & 3, value >> 4 & 3, value >> 6 & 3);
    }
    return value >= QUAD ? null : masks(value & ALL, value >> LANE_BITS & ALL, value >> 10);
  }

  private static String masks(int and, int or, int xor) {
    int group = ALL - and + 1;
    if (and == ALL && or == 0 && Integer.bitCount(xor) == 1) {
      return "SWAP," + xor;
    } else if (and == ALL && or == 0 && xor > 0 && Integer.bitCount(xor + 1) == 1) {
      return "REVERSE," + (xor + 1);
    } else if (group > 1 && Integer.bitCount(group) == 1 && or < group && xor == 0) {
      return "BROADCAST," + group + "," + or;
    }
    var effects = new StringBuilder("BITMASK_PERM,\"");
    for (int bit = LANE_BITS - 1; bit >= 0; bit--) {
      effects.append(EFFECTS.charAt(((or ^ xor) >> bit & 1) * 2 + (((and | or) ^ xor) >> bit & 1)));
    }
    return effects.append('"').toString();
  }

  @Override
  public int parse(Cursor text) {
    if (!text.acceptCall("swizzle")) {
      return text.integer(0, 0xffff);
    }
    AssemblyException unknown = text.error("this target has no swizzle '" + text.peekWord() + "'");
    int value =
        switch (text.word()) {
          case "QUAD_PERM" ->
              QUAD | next(text, 3) | next(text, 3) << 2 | next(text, 3) << 4 | next(text, 3) << 6;
          case "SWAP" -> pack(ALL, 0, powerOfTwo(text, 1, 16));
          case "REVERSE" -> pack(ALL, 0, powerOfTwo(text, 2, 32) - 1);
          case "BROADCAST" -> {
            int group = powerOfTwo(text, 2, 32);
            yield pack(ALL - group + 1, next(text, group - 1), 0);
          }
          case "BITMASK_PERM" -> parseEffects(text);
          case "FFT" -> FFT | next(text, ALL);
          case "ROTATE" -> ROTATE | next(text, 1) << 10 | next(text, ALL) << LANE_BITS;
          default -> throw unknown;
        };
    if (value >= ROTATE && !hasRotateAndFft) {
      throw unknown;
    }
    text.expect(")");
    return value;
  }

  private static int parseEffects(Cursor text) {
    text.expect(",");
    text.expect("\"");
    String effects = text.peekWord();
    if (!effects.matches("[01pi]{5}")) {
      throw text.error("expected five of 0, 1, p and i");
    }
    text.word();
    text.expect("\"");
    int value = 0;
    for (int i = 0; i < LANE_BITS; i++) {
      char effect = effects.charAt(i);
      int inverts = effect == 'i' ? 1 : 0;
      value = value << 1 | pack(effect == 'p' ? 1 : inverts, effect == '1' ? 1 : 0, inverts);
    }
    return value;
  }

  private static int pack(int and, int or, int xor) {
    return xor << 10 | or << LANE_BITS | and;
  }

  private static int next(Cursor text, int most) {
    text.expect(",");
    return text.integer(0, most);
  }

  private static int powerOfTwo(Cursor text, int least, int most) {
    text.expect(",");
    int column = text.column();
    int value = text.integer(least, most);
    if (Integer.bitCount(value) != 1) {
      throw new AssemblyException(column, "expected a power of two");
    }
    return value;
  }
}
