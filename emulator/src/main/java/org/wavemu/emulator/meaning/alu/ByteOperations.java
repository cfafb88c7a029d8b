package org.wavemu.emulator.meaning.alu;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Word;

/** Operations on the nibbles, bytes and halves of a dword. */
record ByteOperations(DataType result, DataType source) {
  private static final int FIRST_SIGN_SELECT = 8;
  private static final int ZEROS_SELECT = 12;

  /** Which of four shader engines a rectangle covers, a hex digit for each input byte. */
  private static final String SCREEN_PARTITIONS =
      "137f5fff7ffffffff26efafffbffffffdf4cff5fffdfffff9bf8fffafffeffff"
          + "ffff4cdf6fffeffffffff89bf99ffdffffff7f13ff9fffbfffff6ef26ff6fff7"
          + "bfffffff23bfaffff7fffffff19df5ffffefffffef8cffaffffdffff67f4fff5"
          + "9fffdfffffff8ceff66ffefffffff467ff6fff7fffffbf239ff9fffbffff9df1";

  static @Nullable Operation find(Mnemonic name) {
    return new ByteOperations(name.result(), name.source()).find(name.operation());
  }

  private @Nullable Operation find(String operation) {
    return switch (operation) {
      case "perm" -> in -> Result.of(permute(in.word(0), in.word(1), in.word(2)));
      case "perm_pk16" -> this::lookUp;
      case "lerp" ->
          in ->
              each(
                  8,
                  4,
                  i -> part(in, 0, i).add(part(in, 1, i)).add(part(in, 2, i).and(1)).shiftRight(1));
      case "sad" -> in -> accumulated(in, distance(in.word(0), in.word(1), false));
      case "msad" -> in -> accumulated(in, distance(in.word(0), in.word(1), true));
      case "sad_hi" -> in -> accumulated(in, distance(in.word(0), in.word(1), false).shiftLeft(16));
      case "qsad_pk" -> in -> fourWindows(in, false);
      case "mqsad", "mqsad_pk" -> in -> fourWindows(in, true);
      case "sat_pk", "sat_pk4" ->
          in -> each(result.bits(), 32 / source.bits(), i -> result.saturate(part(in, 0, i)));
      case "ashr_pk" ->
          in -> each(8, 2, i -> result.saturate(in.word(i).shiftRightSigned(in.word(2).and(31))));
      case "screen_partition_4se" ->
          in ->
              Result.of(
                  Calls.word(
                      SCREEN_PARTITIONS,
                      (table, x, _, _) -> Character.digit(table.charAt((int) x & 0xff), 16),
                      in.word(0).and(0xff)));
      default -> null;
    };
  }

  /**
   * Each select gives one of the eight bytes, the sign of one of the four halves, zeros, or ones.
   * The selects are nearly always uniform, so as much as possible is worked out from them alone.
   */
  private static Word permute(Word high, Word low, Word selects) {
    Word picked = selects.constant(0);
    Word ones = selects.constant(0);
    for (int offset = 0; offset < 32; offset += 8) {
      Word select = selects.field(offset, 8);
      Bit plain = select.lessThan(FIRST_SIGN_SELECT);
      Word index = plain.select(select, select.shiftLeft(1).or(1));
      Word atTop = index.bit(2).select(high, low).shiftLeft(index.and(3).xor(3).shiftLeft(3));
      Word placed = atTop.shiftRightSigned(plain.select(24 - offset, 31));
      picked = picked.or(placed.and(select.lessThan(ZEROS_SELECT).select(0xff << offset, 0)));
      ones = ones.or(select.lessThan(ZEROS_SELECT + 1).select(0, 0xff << offset));
    }
    return picked.or(ones);
  }

  /** Looks 16 indexes up in a table of 16 entries, whose upper part is source 0. */
  private Result lookUp(Sources in) {
    var dwords = new ArrayList<>(in.dwords(1));
    dwords.addAll(in.dwords(0));
    List<Word> table = PackedBits.unpack(result.bits(), 16, dwords);
    List<Word> indexes = PackedBits.unpack(4, 16, in.dwords(2));
    return each(result.bits(), 16, i -> entry(table, indexes.get(i)));
  }

  private static Word entry(List<Word> table, Word index) {
    int half = table.size() / 2;
    return half == 0
        ? table.getFirst()
        : index
            .and(half)
            .notEqualTo(0)
            .select(
                entry(table.subList(half, table.size()), index),
                entry(table.subList(0, half), index));
  }

  /**
   * The sum of the absolute differences. If {@code masked}, a zero in the reference counts for
   * nothing.
   */
  private Word distance(Word value, Word reference, boolean masked) {
    Word zero = value.constant(0);
    Word sum = zero;
    for (int i = 0; i < 32 / source.bits(); i++) {
      Word a = source.element(value, i);
      Word b = source.element(reference, i);
      Word difference = a.maxUnsigned(b).subtract(a.minUnsigned(b));
      sum = sum.add(masked ? b.equalTo(0).select(zero, difference) : difference);
    }
    return sum;
  }

  /** The distances from the reference of the dwords at bytes 0 to 3 of source 0. */
  private Result fourWindows(Sources in, boolean masked) {
    List<Word> sums = PackedBits.unpack(result.bits(), 4, in.dwords(2));
    return each(
        result.bits(),
        4,
        i ->
            add(
                in,
                result,
                sums.get(i),
                distance(in.wide(0).shiftRight(8 * i).low(), in.word(1), masked)));
  }

  private static Result accumulated(Sources in, Word distance) {
    return Result.of(add(in, DataType.U32, in.word(2), distance));
  }

  private static Word add(Sources in, DataType type, Word sum, Word distance) {
    return sum.add(in.saturates() ? distance.minUnsigned(sum.xor((int) type.max())) : distance);
  }

  private Word part(Sources in, int n, int index) {
    return source.element(in.word(n), index);
  }

  private static Result each(int bits, int count, IntFunction<Word> element) {
    var elements = new ArrayList<Word>(count);
    for (int i = 0; i < count; i++) {
      elements.add(element.apply(i));
    }
    return Result.packed(bits, elements);
  }
}
