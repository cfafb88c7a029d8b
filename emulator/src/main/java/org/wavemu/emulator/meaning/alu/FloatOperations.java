package org.wavemu.emulator.meaning.alu;

import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.emulator.floats.FloatFormat;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.F32;
import org.wavemu.emulator.lanes.F64;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.meaning.alu.Operation.Ternary;

/** Float arithmetic, scalar, vector and packed, in every format. */
record FloatOperations(FloatFormat format) {
  static @Nullable Operation find(Mnemonic name) {
    var floats = new FloatOperations(name.source().format());
    Operation found = floats.arithmetic(name.operation());
    found = found != null ? found : FloatExtrema.find(name);
    found = found != null ? found : FloatParts.find(name);
    return found != null ? found : Approximations.find(name);
  }

  private @Nullable Operation arithmetic(String operation) {
    return switch (operation) {
      case "add" -> binary(Real::add);
      case "sub" -> binary(Real::subtract);
      case "subrev" -> binary((a, b) -> b.subtract(a));
      case "mul" -> binary(Real::multiply);
      case "fma", "fmac", "fmaak", "fmamk" -> ternary(Real::fma);
      case "mad", "mac", "madak", "madmk" -> flushing(FloatOperations::mad);
      case "mul_dx9_zero" -> binary(FloatOperations::zeroWins);
      case "fma_dx9_zero", "fmac_dx9_zero" ->
          flushing((a, b, c) -> c.when(eitherZero(a, b), a.fma(b, c)));
      // The f16 legacy forms differ from the plain ones only in clearing the high half.
      case "fma_legacy" -> ternary(Real::fma);
      case "mad_legacy", "mac_legacy" ->
          flushing(
              format.bits() == 16
                  ? FloatOperations::mad
                  : (a, b, c) -> zeroWins(a, b).flushed().add(c));
      case "mullit" -> ternary(FloatOperations::lighting);
      case "floor" -> unary(x -> x.natively(F32::floor, F64::floor));
      case "ceil" -> unary(x -> x.natively(F32::ceil, F64::ceil));
      case "trunc" -> unary(x -> x.natively(F32::truncate, F64::truncate));
      case "rndne" -> unary(x -> x.natively(F32::roundToEven, F64::roundToEven));
      case "fract" -> unary(FloatOperations::fraction);
      case "pack" -> in -> Result.pair(canonical(in, 0), canonical(in, 1));
      case "cubeid" ->
          flushing((x, y, z) -> byMajorAxis(x, y, z, face(x, 0), face(y, 2), face(z, 4)));
      case "cubesc" ->
          flushing((x, y, z) -> byMajorAxis(x, y, z, signedBy(x, z.negate()), x, signedBy(z, x)));
      case "cubetc" ->
          flushing((x, y, z) -> byMajorAxis(x, y, z, y.negate(), signedBy(y, z), y.negate()));
      case "cubema" ->
          flushing((x, y, z) -> byMajorAxis(x, y, z, x, y, z).multiply(x.unit().constant(2)));
      case "fma_mix" -> in -> mixed(in, Real::fma, false).result(in.instruction());
      case "fma_mixlo" -> in -> intoHalf(in, 0, mixed(in, Real::fma, false));
      case "fma_mixhi" -> in -> intoHalf(in, 16, mixed(in, Real::fma, false));
      case "mad_mix" -> in -> mixed(in, FloatOperations::mad, true).result(in.instruction());
      case "mad_mixlo" -> in -> intoHalf(in, 0, mixed(in, FloatOperations::mad, true));
      case "mad_mixhi" -> in -> intoHalf(in, 16, mixed(in, FloatOperations::mad, true));
      default -> null;
    };
  }

  /** Rounds the product before it adds. */
  private static Real mad(Real a, Real b, Real c) {
    return a.multiply(b).flushed().add(c);
  }

  private static Real zeroWins(Real a, Real b) {
    return a.unit().constant(0).when(eitherZero(a, b), a.multiply(b));
  }

  private static Bit eitherZero(Real a, Real b) {
    return a.isZero().or(b.isZero());
  }

  private static Real lighting(Real a, Real b, Real c) {
    Real lowest = a.unit().constant(-Float.MAX_VALUE);
    return zeroWins(a, b).when(lowest.lessThan(b).and(a.unit().constant(0).lessThan(c)), lowest);
  }

  private static Real fraction(Real x) {
    Real fraction = x.subtract(x.natively(F32::floor, F64::floor));
    Real belowOne = x.unit().ofBits(x.format().one() - 1);
    return belowOne.when(belowOne.lessThan(fraction), fraction);
  }

  /** A half as it is after any arithmetic: flushed if the mode says so, and no signaling NaN. */
  private Result canonical(Sources in, int n) {
    Word bits = in.real(n, in.unit(format)).bits().low();
    Bit isNan = bits.constant((int) format.infinity()).lessThan(bits.and(0x7fff));
    return Result.of(bits.or(isNan.select((int) format.quietBit(), 0)), 16);
  }

  private static Real byMajorAxis(Real x, Real y, Real z, Real ifX, Real ifY, Real ifZ) {
    Bit zIsMajor = x.abs().lessOrEqual(z.abs()).and(y.abs().lessOrEqual(z.abs()));
    return ifZ.when(zIsMajor, ifY.when(x.abs().lessOrEqual(y.abs()), ifX));
  }

  private static Real face(Real axis, int positiveFace) {
    FloatUnit unit = axis.unit();
    return unit.constant(positiveFace + 1)
        .when(axis.lessThan(unit.constant(0)), unit.constant(positiveFace));
  }

  private static Real signedBy(Real axis, Real value) {
    return value.negate().when(axis.lessThan(axis.unit().constant(0)), value);
  }

  /** An f32 operation whose sources are each an f32 or either half of a register. */
  private Real mixed(Sources in, Ternary<Real> operation, boolean flushing) {
    FloatUnit single = in.unit(FloatFormat.F32);
    single = flushing ? single.flushing(true, true) : single;
    FloatUnit half = in.unit(format == FloatFormat.BF16 ? format : FloatFormat.F16);
    var sources = new Real[3];
    for (int n = 0; n < sources.length; n++) {
      sources[n] = in.has(Modifier.OP_SEL_HI, n) ? in.real(n, half).to(single) : in.real(n, single);
    }
    return operation.apply(sources[0], sources[1], sources[2]);
  }

  private Result intoHalf(Sources in, int offset, Real single) {
    Word half = single.to(in.unit(format)).result(in.instruction()).word();
    return Result.of(in.destination().withField(offset, 16, half));
  }

  private Operation unary(UnaryOperator<Real> operation) {
    return in -> operation.apply(in.real(0, in.unit(format))).result(in.instruction());
  }

  private Operation binary(BinaryOperator<Real> operation) {
    return in -> {
      FloatUnit unit = in.unit(format);
      return operation.apply(in.real(0, unit), in.real(1, unit)).result(in.instruction());
    };
  }

  private Operation ternary(Ternary<Real> operation) {
    return in -> ternary(in, in.unit(format), operation);
  }

  /** For the operations that flush denormals in every mode. */
  private Operation flushing(Ternary<Real> operation) {
    return in -> ternary(in, in.unit(format).flushing(true, true), operation);
  }

  static Result ternary(Sources in, FloatUnit unit, Ternary<Real> operation) {
    return operation
        .apply(in.real(0, unit), in.real(1, unit), in.real(2, unit))
        .result(in.instruction());
  }
}
