package org.wavemu.emulator.compile;

import static org.wavemu.emulator.compile.VectorCode.Element.INT;
import static org.wavemu.emulator.compile.VectorCode.Element.LONG;
import static org.wavemu.emulator.compile.VectorCode.Operator.AND;
import static org.wavemu.emulator.compile.VectorCode.Operator.LSHL;
import static org.wavemu.emulator.compile.VectorCode.Operator.LSHR;
import static org.wavemu.emulator.compile.VectorCode.Operator.OR;

import org.wavemu.emulator.compile.VectorCode.Mask;
import org.wavemu.emulator.compile.VectorCode.Vec;

/** How compiled code holds one host vector's worth of a node's lanes. */
sealed interface VectorValue {
  record Bits(Mask mask) implements VectorValue {}

  record Words(Vec vector) implements VectorValue {}

  /**
   * The even lanes in one vector of longs, and the odd ones in another. Unlike a split into first
   * and second half, that needs no move across lanes.
   */
  record Wides(Vec even, Vec odd) implements VectorValue {
    private static final long LOW_WORD = 0xffffffffL;

    static Wides join(VectorCode code, Vec low, Vec high) {
      return new Wides(lowWords(code, low, high), highWords(code, low, high));
    }

    /** Words, zero-extended. */
    static Wides extend(VectorCode code, Vec words) {
      return new Wides(
          words.as(LONG).apply(AND, code.longs(LOW_WORD)), words.as(LONG).shift(LSHR, 32));
    }

    Vec low(VectorCode code) {
      return lowWords(code, even, odd).as(INT);
    }

    Vec high(VectorCode code) {
      return highWords(code, even, odd).as(INT);
    }

    /** Each long gets the low word of {@code first}'s below that of {@code second}'s. */
    private static Vec lowWords(VectorCode code, Vec first, Vec second) {
      return first
          .as(LONG)
          .apply(AND, code.longs(LOW_WORD))
          .apply(OR, second.as(LONG).shift(LSHL, 32));
    }

    private static Vec highWords(VectorCode code, Vec first, Vec second) {
      return first
          .as(LONG)
          .shift(LSHR, 32)
          .apply(OR, second.as(LONG).apply(AND, code.longs(~LOW_WORD)));
    }
  }
}
