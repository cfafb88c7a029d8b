package org.wavemu.emulator.meaning.alu;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.floats.Arithmetic;
import org.wavemu.emulator.floats.FloatFormat;
import org.wavemu.emulator.floats.Transcendental;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.F32;
import org.wavemu.emulator.lanes.F64;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.memory.number.Rounding;

/** Reciprocals, roots and transcendentals, which hardware gives to about one ulp. */
record Approximations(FloatFormat format) {
  /** The bits of 2^126, whose reciprocal is the smallest normal f32. */
  private static final int LARGEST_INVERTIBLE = 0x7e800000;

  static @Nullable Operation find(Mnemonic name) {
    return new Approximations(name.source().format()).find(name.operation());
  }

  private @Nullable Operation find(String operation) {
    return switch (operation) {
      case "rcp", "rcp_iflag", "s_rcp" -> of(Approximations::reciprocal);
      case "rsq", "s_rsq" -> of(Approximations::reciprocalRoot);
      case "sqrt", "s_sqrt" -> of(x -> x.natively(F32::sqrt, F64::sqrt));
      case "exp", "exp_legacy", "s_exp" ->
          of(x -> by(x, Polynomials::exp2, (unit, a, _, _) -> Transcendental.EXP.apply(unit, a)));
      case "log", "log_legacy", "s_log" -> of(Approximations::logarithm);
      case "sin" ->
          keepingDenormals(
              x -> by(x, Polynomials::sin, (unit, a, _, _) -> Transcendental.SIN.apply(unit, a)));
      case "cos" ->
          of(x -> by(x, Polynomials::cos, (unit, a, _, _) -> Transcendental.COS.apply(unit, a)));
      case "tanh" ->
          keepingDenormals(x -> call(x, (unit, a, _, _) -> Transcendental.TANH.apply(unit, a)));
      case "rcp_clamp" -> of(x -> largestForInfinity(reciprocal(x)));
      case "rsq_clamp" -> of(x -> largestForInfinity(reciprocalRoot(x)));
      case "log_clamp" -> of(x -> largestForInfinity(logarithm(x)));
      case "rcp_legacy" -> of(x -> forInfinity(reciprocal(x), 0));
      case "rsq_legacy" -> of(x -> forInfinity(reciprocalRoot(x), 0));
      default -> null;
    };
  }

  private static Real reciprocal(Real x) {
    return x.natively(a -> a.constant(1).divide(a), a -> a.constant(1).divide(a));
  }

  private static Real reciprocalRoot(Real x) {
    Calls.Function<Arithmetic> exact = (unit, a, _, _) -> Transcendental.RSQ.apply(unit, a);
    if (x.format().bits() == 16) {
      return call(x, exact);
    }
    // The root halves the error of the division, so in this order f32 stays within one ulp.
    Real usual =
        x.natively(a -> a.constant(1).divide(a).sqrt(), a -> a.constant(1).divide(a.sqrt()));
    Word bits = x.bits().low();
    return x.format() == FloatFormat.F64
        ? usual
        : usual.exceptWhere(bits.constant(LARGEST_INVERTIBLE).lessThanUnsigned(bits), exact, bits);
  }

  private static Real logarithm(Real x) {
    Calls.Function<Arithmetic> exact = (unit, a, _, _) -> Transcendental.LOG.apply(unit, a);
    Real usual = by(x, Polynomials::log2, exact);
    Bit rare = x.lessThan(x.unit().constant(0)).or(x.isFinite().not());
    return x.format() == FloatFormat.F32 ? usual.exceptWhere(rare, exact, x.value()) : usual;
  }

  /** By a polynomial in f32, and by a call in the 16-bit formats. */
  private static Real by(Real x, UnaryOperator<F32> polynomial, Calls.Function<Arithmetic> exact) {
    return x.format() == FloatFormat.F32
        ? x.unit().of(polynomial.apply(x.single()))
        : call(x, exact);
  }

  private static Real largestForInfinity(Real x) {
    return forInfinity(x, x.format().infinity() - 1);
  }

  /** Puts another magnitude in the place of infinity. */
  private static Real forInfinity(Real x, long magnitude) {
    Real replacement = x.unit().ofBits(magnitude);
    Bit infinite = x.abs().equalTo(x.unit().ofBits(x.format().infinity()));
    return replacement.negate().when(x.isNegative(), replacement).when(infinite, x);
  }

  private static Real call(Real x, Calls.Function<Arithmetic> function) {
    return x.unit().call(function, x.value());
  }

  /** In f32 these flush denormals in every mode. */
  private Operation of(UnaryOperator<Real> function) {
    return format == FloatFormat.F32
        ? in -> apply(in, in.unit(format).flushing(true, true), function)
        : keepingDenormals(function);
  }

  /** Denormals are as the mode says. */
  private Operation keepingDenormals(UnaryOperator<Real> function) {
    return in -> apply(in, in.unit(format), function);
  }

  private static Result apply(Sources in, FloatUnit unit, UnaryOperator<Real> function) {
    return function
        .apply(in.real(0, unit.rounding(Rounding.NEAREST_EVEN)))
        .result(in.instruction());
  }
}
