package org.wavemu.emulator.meaning.alu;

import org.wavemu.emulator.floats.FloatFormat;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;

/**
 * The test of {@code v_cmp_class}. Bits 0 and 1 of its mask stand for signaling and quiet NaN, and
 * 2 to 9 for the classes from minus to plus infinity.
 */
final class FloatClasses {
  // The bits for zero, denormal, normal, infinity, signaling NaN and quiet NaN.
  private static final int[] IF_POSITIVE = {6, 7, 8, 9, 0, 1};
  private static final int[] IF_NEGATIVE = {5, 4, 3, 2, 0, 1};

  private FloatClasses() {}

  static Bit isIn(Real x, Word mask) {
    FloatFormat format = x.format();
    Wide bits = x.abs().bits();
    // Of an f64's low word, it only matters whether it is zero.
    int dropped = format == FloatFormat.F64 ? 32 : 0;
    Word magnitude = dropped == 0 ? bits.low() : bits.high().or(bits.low().minUnsigned(1));
    int infinity = (int) (format.infinity() >> dropped);
    int[] classStarts = {
      0,
      1,
      (int) (format.smallestNormal() >> dropped),
      infinity,
      infinity + 1,
      infinity | (int) (format.quietBit() >> dropped)
    };
    Bit ifPositive = isIn(magnitude, classStarts, mask, IF_POSITIVE);
    Bit ifNegative = isIn(magnitude, classStarts, mask, IF_NEGATIVE);
    return ifPositive.equals(ifNegative)
        ? ifPositive
        : x.isNegative().select(ifNegative, ifPositive);
  }

  /**
   * The answer flips where the mask does, so a constant mask leaves one comparison for each flip.
   */
  private static Bit isIn(Word magnitude, int[] classStarts, Word mask, int[] bitOfClass) {
    Bit answer = mask.bit(bitOfClass[0]);
    for (int i = 1; i < classStarts.length; i++) {
      Bit flips = mask.bit(bitOfClass[i]).xor(mask.bit(bitOfClass[i - 1]));
      answer = answer.xor(flips.and(magnitude.constant(classStarts[i] - 1).lessThan(magnitude)));
    }
    return answer;
  }
}
