package org.wavemu.emulator.meaning.alu;

import org.wavemu.emulator.floats.Arithmetic;
import org.wavemu.emulator.floats.FloatFormat;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.F32;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.memory.number.Rounding;

/**
 * Conversions between float formats. The usual roundings are made of primitives, which compile to
 * vector code; the others, and the rare lanes, call the exact arithmetic.
 */
final class FormatChanges {
  /** How many more fraction bits an f32 has than an f16. */
  private static final int HALF_SHIFT = 13;

  /** How many more fraction bits an f64 has than an f32. */
  private static final int SINGLE_SHIFT = 29;

  private static final int SINGLE_EXPONENT = 0x7f800000;
  private static final int SMALLEST_NORMAL_HALF = Float.floatToRawIntBits(0x1p-14f);
  private static final int LARGEST_HALF = 0x7bff;
  private static final int DOUBLE_BIAS_EXCESS = 1023 - 127;

  private FormatChanges() {}

  static Real convert(Real x, FloatUnit to) {
    FloatFormat from = x.format();
    Word bits = x.bits().low();
    Rounding rounding = to.arithmetic().rounding();
    boolean nearest = rounding == Rounding.NEAREST_EVEN && !to.arithmetic().saturate();
    if (to.format() == from) {
      return new Real(to, x.bits());
    } else if (to.format() == FloatFormat.F32 && from.bits() == 16) {
      return to.of(from == FloatFormat.F16 ? fromHalf(bits) : bits.shiftLeft(16).asF32());
    } else if (to.format() == FloatFormat.F64 && from == FloatFormat.F32) {
      return except(outside(x, 1, 254), x, to, toDouble(bits));
    } else if (to.format() == FloatFormat.F32 && nearest) {
      return except(
          outside(x, DOUBLE_BIAS_EXCESS + 1, DOUBLE_BIAS_EXCESS + 254),
          x,
          to,
          fromDouble(x).zeroExtend());
    } else if (from == FloatFormat.F32 && nearest) {
      Word rounded =
          to.format() == FloatFormat.F16 ? signed(bits, toHalf(bits)) : toBrainFloat(bits);
      return except(x.isNan(), x, to, rounded.zeroExtend());
    } else if (to.format() == FloatFormat.F16 && rounding == Rounding.TOWARD_ZERO) {
      return except(x.isFinite().not(), x, to, signed(bits, toHalfTowardZero(bits)).zeroExtend());
    }
    return to.call(exactFrom(from), x.value());
  }

  /** Puts the fields in an f32's places, and mends the bias by multiplying. */
  private static F32 fromHalf(Word half) {
    Word moved = half.shiftLeft(16).shiftRightSigned(16 - HALF_SHIFT).and(0x8fffffff);
    Bit finite = half.and(0x7c00).notEqualTo(0x7c00);
    F32 scaled = finite.select(moved, moved.or(SINGLE_EXPONENT)).asF32();
    return scaled.multiply(scaled.constant(0x1p112f));
  }

  /** Adds a power of two so large that the sum keeps only the bits of a half. */
  private static Word toHalf(Word single) {
    Word magnitude = single.and(Integer.MAX_VALUE).min(Float.floatToRawIntBits(0x1p16f));
    Word exponent = magnitude.and(SINGLE_EXPONENT).max(SMALLEST_NORMAL_HALF);
    Word significand =
        exponent.add(HALF_SHIFT << 23).asF32().add(magnitude.asF32()).bits().and(0xfff);
    return exponent.subtract(SMALLEST_NORMAL_HALF).shiftRight(HALF_SHIFT).add(significand);
  }

  private static Word toHalfTowardZero(Word single) {
    Word magnitude = single.and(Integer.MAX_VALUE);
    F32 value = magnitude.asF32();
    Word denormal = value.multiply(value.constant(0x1p24f)).toInt();
    Word normal = magnitude.subtract(SMALLEST_NORMAL_HALF).shiftRight(HALF_SHIFT).add(0x400);
    return magnitude.lessThan(SMALLEST_NORMAL_HALF).select(denormal, normal.min(LARGEST_HALF));
  }

  private static Word signed(Word single, Word halfMagnitude) {
    return single.shiftRight(16).and(0x8000).or(halfMagnitude);
  }

  private static Word toBrainFloat(Word single) {
    return single.add(0x7fff).add(single.field(16, 1)).shiftRight(16);
  }

  private static Wide toDouble(Word single) {
    Word magnitude = single.and(Integer.MAX_VALUE);
    Word high =
        single.shiftRightSigned(32 - SINGLE_SHIFT).and(0x8fffffff).add(DOUBLE_BIAS_EXCESS << 20);
    return new Wide(single.shiftLeft(SINGLE_SHIFT), magnitude.equalTo(0).select(single, high));
  }

  private static Word fromDouble(Real x) {
    Word low = x.bits().low();
    Word high = x.bits().high();
    Word truncated =
        high.subtract(DOUBLE_BIAS_EXCESS << 20)
            .shiftLeft(32 - SINGLE_SHIFT)
            .or(low.shiftRight(SINGLE_SHIFT));
    Word almostHalf = truncated.and(1).add((1 << (SINGLE_SHIFT - 1)) - 1);
    Word rounded =
        truncated.add(low.field(0, SINGLE_SHIFT).add(almostHalf).shiftRight(SINGLE_SHIFT));
    return x.isZero().select(high, rounded.or(high.and(Integer.MIN_VALUE)));
  }

  /** Whether this is not zero, and has its exponent field outside a range. */
  private static Bit outside(Real x, int least, int greatest) {
    return FloatParts.within(x.exponentField(), least, greatest).or(x.isZero()).not();
  }

  private static Real except(Bit rare, Real x, FloatUnit to, Wide usual) {
    return new Real(to, usual).exceptWhere(rare, exactFrom(x.format()), x.value());
  }

  private static Calls.Function<Arithmetic> exactFrom(FloatFormat from) {
    return from == FloatFormat.F64
        ? (exact, x, _, _) -> exact.convert(FloatFormat.F64, x)
        : (exact, x, _, _) -> exact.convert(FloatFormat.F32, x);
  }
}
