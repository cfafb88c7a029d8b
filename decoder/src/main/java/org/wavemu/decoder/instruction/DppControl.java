package org.wavemu.decoder.instruction;

import static org.wavemu.decoder.target.Generation.GFX10;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;

/** The notation of {@link Modifier#DPP_CONTROL}. */
final class DppControl implements Notation {
  /** The controls {@code base + n}, written {@code word:n}; with no numbers, just the word. */
  private record Range(String word, int base, int least, int most) {
    boolean contains(int value) {
      return value >= base + least && value <= base + most;
    }

    boolean isNumbered() {
      return most > 0;
    }
  }

  private static final String QUAD_PERM = "quad_perm";
  private static final int QUAD_PERMS = 0x100;
  private static final Notation QUAD = new Numbers.PackedList(4, 2);
  private static final List<Range> RANGES =
      List.of(
          new Range("row_shl", 0x100, 1, 15),
          new Range("row_shr", 0x110, 1, 15),
          new Range("row_ror", 0x120, 1, 15),
          new Range("wave_shl", 0x130 - 1, 1, 1),
          new Range("wave_rol", 0x134 - 1, 1, 1),
          new Range("wave_shr", 0x138 - 1, 1, 1),
          new Range("wave_ror", 0x13c - 1, 1, 1),
          new Range("row_mirror", 0x140, 0, 0),
          new Range("row_half_mirror", 0x141, 0, 0),
          new Range("row_bcast", 0x142 - 15, 15, 15),
          new Range("row_bcast", 0x143 - 31, 31, 31),
          new Range("row_newbcast", 0x150, 0, 15),
          new Range("row_share", 0x150, 0, 15),
          new Range("row_xmask", 0x160, 0, 15));

  static final List<String> WORDS =
      Stream.concat(Stream.of(QUAD_PERM), RANGES.stream().map(Range::word)).toList();

  private final Target target;

  DppControl(Target target) {
    this.target = target;
  }

  private boolean exists(Range range) {
    return switch (range.word) {
      case "wave_shl", "wave_rol", "wave_shr", "wave_ror", "row_bcast" -> target.before(GFX10);
      case "row_newbcast" -> target.has(Feature.GFX90A_INSTS);
      case "row_share", "row_xmask" -> target.atLeast(GFX10);
      default -> true;
    };
  }

  private @Nullable Range range(int value) {
    for (Range range : RANGES) {
      if (range.contains(value) && exists(range)) {
        return range;
      }
    }
    return null;
  }

  @Override
  public boolean isLegal(int value) {
    return value < QUAD_PERMS || range(value) != null;
  }

  @Override
  public void print(int value, StringBuilder text) {
    Range range = range(value);
    if (range == null) {
      QUAD.print(value, text.append(QUAD_PERM).append(':'));
    } else if (range.isNumbered()) {
      text.append(range.word).append(':').append(value - range.base);
    } else {
      text.append(range.word);
    }
  }

  @Override
  public int parse(Cursor text) {
    int column = text.column();
    String word = text.word();
    if (word.equals(QUAD_PERM)) {
      text.expect(":");
      return QUAD.parse(text);
    }
    int number = text.accept(":") ? text.integer(0, 31) : -1;
    for (Range range : RANGES) {
      int value = range.base + (range.isNumbered() ? number : number + 1);
      if (range.word.equals(word) && range.contains(value) && exists(range)) {
        return value;
      }
    }
    String control = number < 0 ? word : word + ":" + number;
    throw new AssemblyException(column, "this target has no DPP control " + control);
  }
}
