package org.wavemu.emulator.meaning.alu;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;

/**
 * What an operation gives.
 *
 * @param dwords the value, if there is one
 * @param half whether the value is only the low 16 bits of its one dword
 * @param flag SCC, or a lane's bit of the mask that a vector instruction writes
 * @param toExec whether that mask also goes to EXEC
 */
record Result(List<Word> dwords, boolean half, @Nullable Bit flag, boolean toExec) {
  static Result of(List<Word> dwords) {
    return new Result(dwords, false, null, false);
  }

  static Result of(Word value) {
    return of(List.of(value));
  }

  static Result of(Wide value) {
    return of(List.of(value.low(), value.high()));
  }

  /** A value of 16 or 32 bits. */
  static Result of(Word value, int bits) {
    return new Result(List.of(value), bits == 16, null, false);
  }

  static Result condition(Bit flag, boolean toExec) {
    return new Result(List.of(), false, flag, toExec);
  }

  /** Elements of {@code bits} each, side by side from bit 0. */
  static Result packed(int bits, List<Word> elements) {
    List<Word> dwords = PackedBits.pack(bits, elements);
    return new Result(dwords, bits * elements.size() == 16, null, false);
  }

  /** Two results of 16 or 32 bits, side by side. */
  static Result pair(Result low, Result high) {
    return packed(low.half ? 16 : 32, List.of(low.word(), high.word()));
  }

  Word word() {
    return dwords.getFirst();
  }

  Result withFlag(Bit newFlag) {
    return new Result(dwords, half, newFlag, false);
  }

  /** This, with the flag that most scalar instructions set: whether the value is not zero. */
  Result flaggedIfNonzero() {
    return withFlag(word().or(dwords.getLast()).notEqualTo(0));
  }
}
