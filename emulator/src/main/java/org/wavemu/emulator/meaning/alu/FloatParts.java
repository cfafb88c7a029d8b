package org.wavemu.emulator.meaning.alu;

import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.floats.Division;
import org.wavemu.emulator.floats.FloatFormat;
import org.wavemu.emulator.floats.Frexp;
import org.wavemu.emulator.floats.TwoOverPi;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Word;

/** The operations on a float's exponent, with the division steps, which scale by it. */
final class FloatParts {
  private FloatParts() {}

  static @Nullable Operation find(Mnemonic name) {
    FloatFormat format = name.source().format();
    return switch (name.operation()) {
      case "ldexp" -> in -> ldexp(in, in.real(0, in.unit(format))).result(in.instruction());
      case "frexp_mant" -> in -> mantissa(in.real(0, in.unit(format))).result(in.instruction());
      case "frexp_exp" ->
          in -> Result.of(exponent(in.real(0, in.unit(format))), name.result().bits());
      case "trig_preop" -> in -> twoOverPi(in, in.unit(format)).result(in.instruction());
      case "div_scale" -> in -> scale(in, in.unit(format));
      case "div_fmas" -> in -> unscaledFma(in, in.unit(format));
      case "div_fixup", "div_fixup_legacy" -> in -> fixUp(in, in.unit(format));
      default -> null;
    };
  }

  private static Real ldexp(Sources in, Real x) {
    Word exponent = x.format().bits() == 16 ? in.half(1).signedField(0, 16) : in.word(1);
    Word field = exponent.add(x.format().bias());
    Bit rare = isNormal(x.format(), field).not();
    Real power = x.unit().constant(0).withExponentField(field);
    return x.multiply(power)
        .exceptWhere(rare, (exact, a, n, _) -> exact.ldexp(a, (int) n), x.value(), exponent);
  }

  private static Real mantissa(Real x) {
    Real usual = x.withExponentField(x.exponentField().constant(x.format().bias() - 1));
    return x.when(x.isZero(), usual)
        .exceptWhere(
            isUnusual(x), (exact, a, _, _) -> Frexp.mantissa(exact.format(), a), x.value());
  }

  private static Word exponent(Real x) {
    Word field = x.exponentField();
    Word usual = x.isZero().select(field, field.subtract(x.format().bias() - 1));
    Word exact = Calls.word(x.format(), (format, a, _, _) -> Frexp.exponent(format, a), x.value());
    return isUnusual(x).rarely(exact, usual);
  }

  private static Real twoOverPi(Sources in, FloatUnit unit) {
    return unit.call(
        (_, angle, index, _) -> TwoOverPi.segment(angle, (int) index),
        in.wide(0),
        in.word(1).and(31));
  }

  private static Result scale(Sources in, FloatUnit unit) {
    FloatFormat format = unit.format();
    Real x = in.real(0, unit);
    Real denominator = in.real(1, unit);
    Real numerator = in.real(2, unit);
    Word below = denominator.exponentField();
    Word above = numerator.exponentField();
    int far = Division.farApart(format);
    Bit farApart = within(above.subtract(below), 1 - far, far - 1).not();
    Bit moderate =
        within(below, 1, 2 * format.bias() - 2)
            .and(within(above, Division.tinyNumerator(format) + 1, 2 * format.bias()));
    return x.exceptWhere(
            farApart.or(moderate.not()),
            (exact, a, b, c) -> new Division(exact).scale(a, b, c),
            x.value(),
            denominator.value(),
            numerator.value())
        .result(in.instruction())
        .withFlag(farApart);
  }

  private static Result unscaledFma(Sources in, FloatUnit unit) {
    Bit scaled = in.at().vcc().laneBit();
    return FloatOperations.ternary(
        in,
        unit.flushing(false, unit.flushesResults()),
        (a, b, c) ->
            a.fma(b, c)
                .exceptWhere(
                    scaled,
                    (exact, x, y, z) -> new Division(exact).unscaledFma(x, y, z),
                    a.value(),
                    b.value(),
                    c.value()));
  }

  private static Result fixUp(Sources in, FloatUnit unit) {
    Real quotient = in.real(0, unit.flushing(false, unit.flushesResults()));
    Real denominator = in.real(1, unit);
    Real numerator = in.real(2, unit);
    Word below = denominator.exponentField();
    Word above = numerator.exponentField();
    Bit usual =
        isNormal(unit.format(), below)
            .and(isNormal(unit.format(), above))
            .and(below.subtract(above).lessThan(unit.format().bias()))
            .and(quotient.isFinite());
    Bit negative = denominator.isNegative().xor(numerator.isNegative());
    return quotient
        .abs()
        .negate()
        .when(negative, quotient.abs())
        .exceptWhere(
            usual.not(),
            (exact, a, b, c) -> new Division(exact).fixUp(a, b, c),
            quotient.value(),
            denominator.value(),
            numerator.value())
        .result(in.instruction());
  }

  /** Whether this is a denormal, an infinity or a NaN. */
  private static Bit isUnusual(Real x) {
    return isNormal(x.format(), x.exponentField()).or(x.isZero()).not();
  }

  private static Bit isNormal(FloatFormat format, Word exponentField) {
    return within(exponentField, 1, 2 * format.bias());
  }

  static Bit within(Word value, int least, int greatest) {
    return value.subtract(least).lessThanUnsigned(greatest - least + 1);
  }
}
