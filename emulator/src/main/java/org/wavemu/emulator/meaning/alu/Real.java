package org.wavemu.emulator.meaning.alu;

import java.util.function.UnaryOperator;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.emulator.floats.Arithmetic;
import org.wavemu.emulator.floats.Extremum;
import org.wavemu.emulator.floats.Extremum.NanRule;
import org.wavemu.emulator.floats.FloatFormat;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.F32;
import org.wavemu.emulator.lanes.F64;
import org.wavemu.emulator.lanes.Op;
import org.wavemu.emulator.lanes.Primitive;
import org.wavemu.emulator.lanes.Value;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;

/**
 * A float of any format, so that one meaning serves them all. What the host can do in vectors
 * becomes a primitive, and the rest a call of exact arithmetic.
 *
 * @param bits zero-extended
 */
record Real(FloatUnit unit, Wide bits) {
  /** The operand of a call. */
  Value value() {
    return isDouble() ? bits : bits.low();
  }

  FloatFormat format() {
    return unit.format();
  }

  Real add(Real other) {
    return unit.isNative()
        ? natively(x -> x.add(other.single()), x -> x.add(other.bits.asF64()))
        : unit.call((exact, a, b, _) -> exact.add(a, b), value(), other.value());
  }

  Real subtract(Real other) {
    return unit.isNative()
        ? natively(x -> x.subtract(other.single()), x -> x.subtract(other.bits.asF64()))
        : unit.call((exact, a, b, _) -> exact.subtract(a, b), value(), other.value());
  }

  Real multiply(Real other) {
    return unit.isNative()
        ? natively(x -> x.multiply(other.single()), x -> x.multiply(other.bits.asF64()))
        : unit.call((exact, a, b, _) -> exact.multiply(a, b), value(), other.value());
  }

  Real fma(Real factor, Real addend) {
    return unit.isNative()
        ? natively(
            x -> x.fma(factor.single(), addend.single()),
            x -> x.fma(factor.bits.asF64(), addend.bits.asF64()))
        : unit.call(Arithmetic::fma, value(), factor.value(), addend.value());
  }

  Real min(Real other, NanRule rule) {
    return extremum((e, a, b, _) -> e.min(a, b), Primitive.MIN_F32, Primitive.MIN_F64, other, rule);
  }

  Real max(Real other, NanRule rule) {
    return extremum((e, a, b, _) -> e.max(a, b), Primitive.MAX_F32, Primitive.MAX_F64, other, rule);
  }

  /** Applies a primitive operation. 16-bit formats go through f32. */
  Real natively(UnaryOperator<F32> ofSingle, UnaryOperator<F64> ofDouble) {
    return isDouble()
        ? unit.of(ofDouble.apply(bits.asF64()))
        : FloatUnit.nearest(unit.at(), FloatFormat.F32).of(ofSingle.apply(single())).to(unit);
  }

  /** This in another unit's format, rounded as that unit rounds. */
  Real to(FloatUnit other) {
    return FormatChanges.convert(this, other);
  }

  /** The exact value of a float of at most 32 bits. */
  F32 single() {
    return to(FloatUnit.nearest(unit.at(), FloatFormat.F32)).bits.low().asF32();
  }

  Bit equalTo(Real other) {
    return isDouble() ? bits.asF64().equalTo(other.bits.asF64()) : single().equalTo(other.single());
  }

  Bit lessThan(Real other) {
    return isDouble()
        ? bits.asF64().lessThan(other.bits.asF64())
        : single().lessThan(other.single());
  }

  Bit lessOrEqual(Real other) {
    return isDouble()
        ? bits.asF64().lessOrEqual(other.bits.asF64())
        : single().lessOrEqual(other.single());
  }

  Bit isNan() {
    return equalTo(this).not();
  }

  Bit isZero() {
    return abs().bits.isZero();
  }

  Bit isFinite() {
    return exponentField().notEqualTo(2 * format().bias() + 1);
  }

  /** Whether the sign bit is set. */
  Bit isNegative() {
    return hasAny(format().signBit());
  }

  Bit hasAny(long mask) {
    return bits.and(bits.constant(mask)).isZero().not();
  }

  Word exponentField() {
    int fraction = format().fractionBits();
    return top().field(fraction % 32, format().bits() - fraction - 1);
  }

  Real withExponentField(Word field) {
    int fraction = format().fractionBits();
    return withTop(top().withField(fraction % 32, format().bits() - fraction - 1, field));
  }

  Real negate() {
    return withTop(top().xor(signInTop()));
  }

  Real abs() {
    return withTop(top().and(~signInTop()));
  }

  /** Zero of the same sign for a denormal, else this. */
  Real flushed() {
    var zero = new Real(unit, bits.and(bits.constant(format().signBit())));
    return when(hasAny(format().infinity()), zero);
  }

  /** This where the condition holds, else the other. */
  Real when(Bit condition, Real otherwise) {
    return new Real(unit, condition.select(bits, otherwise.bits));
  }

  /** This, except in the rare lanes that need the exact function. */
  Real exceptWhere(Bit rare, Calls.Function<Arithmetic> function, Value... arguments) {
    Op op = Calls.guarded(unit.laneType(), unit.arithmetic(), function, arguments);
    var guarded = new Value[arguments.length + 1];
    guarded[0] = rare;
    System.arraycopy(arguments, 0, guarded, 1, arguments.length);
    Wide exact = unit.apply(op, guarded).bits;
    return new Real(
        unit,
        isDouble() ? rare.rarely(exact, bits) : rare.rarely(exact.low(), bits.low()).zeroExtend());
  }

  /** This as an instruction's result: flushed, scaled by the output modifier, and clamped. */
  Result result(Instruction instruction) {
    Real value = unit.flushesResults() ? flushed() : this;
    int modifier = instruction.get(Modifier.OMOD);
    if (modifier != 0 && unit.appliesOutputModifier()) {
      Real scaled = value.multiply(unit.constant(modifier == 3 ? 0.5 : 2 * modifier)).flushed();
      value = unit.constant(0).when(exponentField().equalTo(0), scaled);
    }
    if (instruction.has(Modifier.CLAMP)) {
      value = value.clamped();
    }
    return isDouble() ? Result.of(value.bits) : Result.of(value.bits.low(), format().bits());
  }

  private Real clamped() {
    Real zero = unit.constant(0);
    Real one = unit.constant(1);
    Real capped = one.when(one.lessThan(this), this);
    return unit.clampsNanToZero()
        ? capped.when(zero.lessThan(this), zero)
        : zero.when(lessOrEqual(zero), capped);
  }

  private Real extremum(
      Calls.Function<Extremum> function,
      Primitive ofSingles,
      Primitive ofDoubles,
      Real other,
      NanRule rule) {
    Op op =
        Calls.op(unit.laneType(), new Extremum(format(), rule), function, value(), other.value());
    if (format().bits() >= 32) {
      return unit.apply(
          Calls.butForNansLike(op, isDouble() ? ofDoubles : ofSingles), value(), other.value());
    }
    // Halves are ordered as the f32 whose upper bits they are, which are never NaN for a number.
    F32 a = bits.low().shiftLeft(16).asF32();
    F32 b = other.bits.low().shiftLeft(16).asF32();
    Word largest = abs().bits.low().max(other.abs().bits.low());
    Bit nan = largest.constant((int) format().infinity()).lessThan(largest);
    Word usual = ofSingles.op().word(a, b).shiftRight(16);
    return new Real(unit, nan.rarely(op.word(value(), other.value()), usual).zeroExtend());
  }

  private boolean isDouble() {
    return format() == FloatFormat.F64;
  }

  /** The word with the sign and the exponent. */
  private Word top() {
    return isDouble() ? bits.high() : bits.low();
  }

  private Real withTop(Word top) {
    return new Real(unit, isDouble() ? new Wide(bits.low(), top) : top.zeroExtend());
  }

  private int signInTop() {
    return 1 << ((format().bits() - 1) % 32);
  }
}
