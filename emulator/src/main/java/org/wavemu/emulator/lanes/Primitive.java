package org.wavemu.emulator.lanes;

import static java.lang.Double.longBitsToDouble;
import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;
import static org.wavemu.emulator.lanes.HostFloats.f32;
import static org.wavemu.emulator.lanes.HostFloats.f64;
import static org.wavemu.emulator.lanes.Op.relation;
import static org.wavemu.emulator.lanes.Op.wide1;
import static org.wavemu.emulator.lanes.Op.word1;
import static org.wavemu.emulator.lanes.Op.word2;
import static org.wavemu.emulator.lanes.Type.BIT;
import static org.wavemu.emulator.lanes.Type.WIDE;
import static org.wavemu.emulator.lanes.Type.WORD;

import java.util.List;

/**
 * The operations that have a vector form, each defined here by what it does to one lane. Shifts
 * count modulo the width. Floats round to nearest even, and keep denormals.
 */
@SuppressWarnings("ImmutableEnumChecker") // An Op is immutable, as its function is pure.
public enum Primitive {
  COPY(word1(a -> a)),
  ADD(word2((a, b) -> a + b)),
  SUBTRACT(word2((a, b) -> a - b)),
  MULTIPLY(word2((a, b) -> a * b)),
  MULTIPLY_HIGH_UNSIGNED(word2((a, b) -> (int) ((unsigned(a) * unsigned(b)) >>> 32))),
  AND(word2((a, b) -> a & b)),
  OR(word2((a, b) -> a | b)),
  XOR(word2((a, b) -> a ^ b)),
  SHIFT_LEFT(word2((a, b) -> a << b)),
  SHIFT_RIGHT(word2((a, b) -> a >>> b)),
  SHIFT_RIGHT_SIGNED(word2((a, b) -> a >> b)),
  MIN(word2(Math::min)),
  MAX(word2(Math::max)),
  MIN_UNSIGNED(word2((a, b) -> unsigned(a) < unsigned(b) ? a : b)),
  MAX_UNSIGNED(word2((a, b) -> unsigned(a) < unsigned(b) ? b : a)),
  BIT_COUNT(word1(Integer::bitCount)),
  LEADING_ZEROS(word1(Integer::numberOfLeadingZeros)),
  TRAILING_ZEROS(word1(Integer::numberOfTrailingZeros)),
  REVERSE(word1(Integer::reverse)),

  EQUAL(relation((a, b) -> a == b)),
  NOT_EQUAL(relation((a, b) -> a != b)),
  LESS(relation((a, b) -> a < b)),
  LESS_UNSIGNED(relation((a, b) -> unsigned(a) < unsigned(b))),
  SELECT(Op.of(WORD, List.of(BIT, WORD, WORD), (bit, a, b, _) -> b ^ ((a ^ b) & -bit))),
  /** A select whose first value vector code leaves to the interpreter; see {@link Bit#rarely}. */
  SELECT_RARELY(SELECT.op),
  BOTH(Op.of(BIT, List.of(BIT, BIT), (a, b, _, _) -> a & b)),
  EITHER(Op.of(BIT, List.of(BIT, BIT), (a, b, _, _) -> a | b)),
  DIFFER(Op.of(BIT, List.of(BIT, BIT), (a, b, _, _) -> a ^ b)),
  NOT(Op.of(BIT, List.of(BIT), (a, _, _, _) -> a ^ 1)),

  JOIN(Op.of(WIDE, List.of(WORD, WORD), (low, high, _, _) -> high << 32 | unsigned((int) low))),
  LOW(Op.of(WORD, List.of(WIDE), (a, _, _, _) -> a)),
  HIGH(Op.of(WORD, List.of(WIDE), (a, _, _, _) -> a >> 32)),
  SHIFT_LEFT_WIDE(Op.of(WIDE, List.of(WIDE, WORD), (a, b, _, _) -> a << b)),
  SHIFT_RIGHT_WIDE(Op.of(WIDE, List.of(WIDE, WORD), (a, b, _, _) -> a >>> b)),
  SHIFT_RIGHT_SIGNED_WIDE(Op.of(WIDE, List.of(WIDE, WORD), (a, b, _, _) -> a >> b)),

  NEGATE_F32(word1(a -> a ^ Integer.MIN_VALUE)),
  ABS_F32(word1(a -> a & Integer.MAX_VALUE)),
  ADD_F32(f32(2, (a, b, _) -> a + b)),
  SUBTRACT_F32(f32(2, (a, b, _) -> a - b)),
  MULTIPLY_F32(f32(2, (a, b, _) -> a * b)),
  DIVIDE_F32(f32(2, (a, b, _) -> a / b)),
  FMA_F32(f32(3, Math::fma)),
  SQRT_F32(f32(1, (a, _, _) -> (float) Math.sqrt(a))),
  MIN_F32(f32(2, (a, b, _) -> Math.min(a, b))),
  MAX_F32(f32(2, (a, b, _) -> Math.max(a, b))),
  EQUAL_F32(relation((a, b) -> intBitsToFloat(a) == intBitsToFloat(b))),
  LESS_F32(relation((a, b) -> intBitsToFloat(a) < intBitsToFloat(b))),
  LESS_OR_EQUAL_F32(relation((a, b) -> intBitsToFloat(a) <= intBitsToFloat(b))),
  INT_TO_F32(word1(a -> floatToRawIntBits((float) a))),
  /** Truncates and saturates; a NaN gives zero. */
  F32_TO_INT(word1(a -> (int) intBitsToFloat(a))),

  NEGATE_F64(wide1(a -> a ^ Long.MIN_VALUE)),
  ABS_F64(wide1(a -> a & Long.MAX_VALUE)),
  ADD_F64(f64(2, (a, b, _) -> a + b)),
  SUBTRACT_F64(f64(2, (a, b, _) -> a - b)),
  MULTIPLY_F64(f64(2, (a, b, _) -> a * b)),
  DIVIDE_F64(f64(2, (a, b, _) -> a / b)),
  FMA_F64(f64(3, Math::fma)),
  SQRT_F64(f64(1, (a, _, _) -> Math.sqrt(a))),
  MIN_F64(f64(2, (a, b, _) -> Math.min(a, b))),
  MAX_F64(f64(2, (a, b, _) -> Math.max(a, b))),
  EQUAL_F64(wideRelation((a, b, _, _) -> longBitsToDouble(a) == longBitsToDouble(b) ? 1 : 0)),
  LESS_F64(wideRelation((a, b, _, _) -> longBitsToDouble(a) < longBitsToDouble(b) ? 1 : 0)),
  LESS_OR_EQUAL_F64(
      wideRelation((a, b, _, _) -> longBitsToDouble(a) <= longBitsToDouble(b) ? 1 : 0));

  private final Op op;

  Primitive(Op definition) {
    op = new Op(definition.result(), definition.inputs(), definition.function(), this);
  }

  public Op op() {
    return op;
  }

  /** Whether this is float arithmetic: it passes NaNs on, and the host gives them other bits. */
  public boolean makesNaNs() {
    return switch (this) {
      case ADD_F32, SUBTRACT_F32, MULTIPLY_F32, DIVIDE_F32, FMA_F32, SQRT_F32, MIN_F32, MAX_F32 ->
          true;
      case ADD_F64, SUBTRACT_F64, MULTIPLY_F64, DIVIDE_F64, FMA_F64, SQRT_F64, MIN_F64, MAX_F64 ->
          true;
      default -> false;
    };
  }

  private static long unsigned(int word) {
    return Integer.toUnsignedLong(word);
  }

  private static Op wideRelation(LaneFunction function) {
    return Op.of(BIT, List.of(WIDE, WIDE), function);
  }
}
