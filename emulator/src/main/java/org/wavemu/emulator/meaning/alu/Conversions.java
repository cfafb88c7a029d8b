package org.wavemu.emulator.meaning.alu;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.floats.FloatFormat;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.F32;
import org.wavemu.emulator.lanes.F64;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.memory.number.Rounding;

/** Conversions among integers and the floats of 16 bits and more. */
record Conversions(DataType to, DataType from) {
  static @Nullable Operation find(Mnemonic name) {
    return new Conversions(name.result(), name.source()).find(name.operation());
  }

  private @Nullable Operation find(String operation) {
    return switch (operation) {
      case "cvt" -> in -> convert(in, 0);
      case "cvt_hi" -> in -> fromHighHalf(in);
      case "cvt_pk" -> to.bits() == 8 ? in -> intoByte(in, in.word(2)) : this::pair;
      case "cvt_pkaccum" -> in -> intoByte(in, in.destination());
      case "cvt_pk_rtz" -> in -> pairOfFloats(in, Rounding.TOWARD_ZERO);
      case "cvt_norm" -> in -> normalized(in, 0);
      case "cvt_pk_norm" -> in -> Result.pair(normalized(in, 0), normalized(in, 1));
      case "cvt_floor" -> in -> wholeNumber(in, F32::floor);
      case "cvt_nearest" -> in -> wholeNumber(in, Conversions::halfUp);
      case "cvt_ubyte0" -> in -> toFloat(in, in.word(0).field(0, 8).toF32());
      case "cvt_ubyte1" -> in -> toFloat(in, in.word(0).field(8, 8).toF32());
      case "cvt_ubyte2" -> in -> toFloat(in, in.word(0).field(16, 8).toF32());
      case "cvt_ubyte3" -> in -> toFloat(in, in.word(0).field(24, 8).toF32());
      case "cvt_off" ->
          in ->
              toFloat(
                  in, from.element(in.word(0), 0).toF32().multiply(in.at().graph().f32(0x1p-4f)));
      default -> null;
    };
  }

  private Result convert(Sources in, int n) {
    if (from.isFloat()) {
      Real x = real(in, n);
      return to.isFloat()
          ? x.to(in.unit(to.format())).result(in.instruction())
          : Result.of(truncated(x), to.bits());
    }
    Word x = in.integer(n, from).low();
    if (to.isFloat()) {
      return fromInteger(x, in.unit(to.format())).result(in.instruction());
    } else if (to.bits() > from.bits()) {
      return Result.of(x);
    }
    return Result.of(to.signed() ? to.saturate(x) : x.minUnsigned((int) to.max()), to.bits());
  }

  private Result pair(Sources in) {
    return to.isFloat()
        ? pairOfFloats(in, Rounding.NEAREST_EVEN)
        : Result.pair(convert(in, 0), convert(in, 1));
  }

  private Result pairOfFloats(Sources in, Rounding rounding) {
    FloatUnit unit = in.unit(to.format()).rounding(rounding);
    return Result.pair(
        real(in, 0).to(unit).result(in.instruction()),
        real(in, 1).to(unit).result(in.instruction()));
  }

  private Result fromHighHalf(Sources in) {
    FloatUnit unit = in.unit(from.format());
    var half = new Real(unit, in.word(0).shiftRight(16).zeroExtend());
    return toFloat(in, (unit.flushesSources() ? half.flushed() : half).single());
  }

  private Real fromInteger(Word x, FloatUnit unit) {
    // No integer is a denormal.
    FloatUnit result = unit.flushing(false, unit.appliesOutputModifier());
    if (to.bits() == 64 || (from.bits() == 32 && !unit.isNative())) {
      return FloatUnit.nearest(unit.at(), FloatFormat.F64)
          .of(from.signed() ? x.toF64() : x.unsignedToF64())
          .to(result);
    }
    return FloatUnit.nearest(unit.at(), FloatFormat.F32)
        .of(from.signed() ? x.toF32() : x.unsignedToF32())
        .to(result);
  }

  /** Truncates and saturates; a NaN gives zero. */
  private Word truncated(Real x) {
    if (from.bits() == 64) {
      return truncated(x.bits().asF64());
    } else if (to.bits() == 32) {
      return to.signed() ? x.single().toInt() : x.single().toUnsigned();
    }
    return to.saturate(x.single().toInt());
  }

  private Word truncated(F64 x) {
    F64 magnitude = x.abs();
    // A sum this large has the nearest whole number in its low word.
    F64 shifted = magnitude.add(x.constant(0x1p52));
    Bit roundedUp = magnitude.lessThan(shifted.subtract(x.constant(0x1p52)));
    Word whole = shifted.bits().low().subtract(roundedUp.toWord());
    Word usual =
        x.bits().high().lessThan(0).select(to.signed() ? whole.negate() : whole.constant(0), whole);
    Calls.Function<DataType> exact =
        (type, a, _, _) -> Math.clamp((long) Double.longBitsToDouble(a), type.min(), type.max());
    return magnitude
        .lessThan(x.constant(to.max() + 1.0))
        .not()
        .rarely(Calls.word(to, exact, x), usual);
  }

  /** Maps 1 to the largest integer. */
  private Result normalized(Sources in, int n) {
    Calls.Function<DataType> function =
        (type, a, _, _) ->
            (long)
                Math.rint(
                    Math.clamp(FloatFormat.F32.value(a), type.signed() ? -1 : 0, 1) * type.max());
    return Result.of(Calls.word(to, function, real(in, n).single()), to.bits());
  }

  /** Rounds as the mode says, and puts the byte where source 1 says. */
  private Result intoByte(Sources in, Word others) {
    Real x = real(in, 0);
    Word rounded =
        Calls.word(
            x.unit().arithmetic(),
            (unit, a, _, _) -> (int) unit.roundToInteger(unit.format().value(a)),
            x.value());
    Word offset = in.word(1).and(3).shiftLeft(3);
    return Result.of(
        others
            .andNot(others.constant(0xff).shiftLeft(offset))
            .or(to.saturate(rounded).shiftLeft(offset)));
  }

  /** These take a NaN for the infinity of its sign. */
  private Result wholeNumber(Sources in, UnaryOperator<F32> rounding) {
    Real x = real(in, 0);
    Word ofNan = x.isNegative().select(Integer.MIN_VALUE, Integer.MAX_VALUE);
    return Result.of(x.isNan().select(ofNan, rounding.apply(x.single()).toInt()));
  }

  private static F32 halfUp(F32 x) {
    F32 floor = x.floor();
    return x.constant(0.5f).lessOrEqual(x.subtract(floor)).select(floor.add(x.constant(1)), floor);
  }

  private Real real(Sources in, int n) {
    return in.real(n, in.unit(from.format()));
  }

  private static Result toFloat(Sources in, F32 exact) {
    return in.unit(FloatFormat.F32).of(exact).result(in.instruction());
  }
}
