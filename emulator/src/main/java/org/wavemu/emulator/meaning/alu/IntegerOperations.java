package org.wavemu.emulator.meaning.alu;

import java.util.Objects;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.target.Generation;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.meaning.alu.Operation.Ternary;

/** Integer arithmetic, scalar, vector and packed, in every width. */
record IntegerOperations(DataType result, DataType source) {
  static @Nullable Operation find(Mnemonic name) {
    return new IntegerOperations(name.result(), name.source()).find(name.operation());
  }

  private @Nullable Operation find(String operation) {
    return switch (operation) {
      case "add", "add_nc" -> this::add;
      case "sub", "sub_nc" -> in -> subtract(in, 0, 1);
      case "subrev", "subrev_nc" -> in -> subtract(in, 1, 0);
      case "add_co" -> in -> carrying(in, addWithCarry(in.word(0), in.word(1), none(in)), -1);
      case "sub_co" -> in -> carrying(in, subtractWithBorrow(in.word(0), in.word(1), none(in)), 0);
      case "subrev_co" ->
          in -> carrying(in, subtractWithBorrow(in.word(1), in.word(0), none(in)), 0);
      case "add_co_ci" ->
          in -> carrying(in, addWithCarry(in.word(0), in.word(1), in.condition(2)), -1);
      case "sub_co_ci" ->
          in -> carrying(in, subtractWithBorrow(in.word(0), in.word(1), in.condition(2)), 0);
      case "subrev_co_ci" ->
          in -> carrying(in, subtractWithBorrow(in.word(1), in.word(0), in.condition(2)), 0);
      case "mul_lo", "mulk" -> binary(Int::multiply);
      case "mul" -> in -> fitted(in, exact(in, 0, source).multiply(exact(in, 1, source)));
      case "mul_hi" -> in -> Result.of(product(in).high());
      case "mad", "mad_legacy", "mad_nc" -> result.bits() == 64 ? this::wideMad : this::mad;
      case "min" -> binary(Int::min);
      case "max" -> binary(Int::max);
      case "min3" -> rectified((a, b, c) -> a.min(b).min(c));
      case "max3" -> rectified((a, b, c) -> a.max(b).max(c));
      case "minmax" -> ternary((a, b, c) -> a.min(b).max(c));
      case "maxmin" -> ternary((a, b, c) -> a.max(b).min(c));
      case "med3" -> ternary((a, b, c) -> a.min(b).max(a.max(b).min(c)));
      case "add_min" ->
          rectified((a, b, c) -> a.widened().add(b.widened()).saturated(result).min(c));
      case "add_max" ->
          rectified((a, b, c) -> a.widened().add(b.widened()).saturated(result).max(c));
      case "add3" -> ternary((a, b, c) -> a.add(b).add(c));
      case "xad" -> ternary((a, b, c) -> a.xor(b).add(c));
      case "add_lshl" -> ternary((a, b, count) -> a.add(b).shiftLeft(count.low()));
      case "lshl_add" ->
          source.bits() == 64
              ? IntegerOperations::wideShiftAdd
              : ternary((a, count, b) -> a.shiftLeft(count.low()).add(b));
      default -> null;
    };
  }

  static Result addWithCarry(Word a, Word b, Bit carry) {
    Word partial = a.add(b);
    Word sum = partial.add(carry.toWord());
    return Result.of(sum).withFlag(partial.lessThanUnsigned(a).or(sum.lessThanUnsigned(partial)));
  }

  static Result subtractWithBorrow(Word a, Word b, Bit borrow) {
    Word partial = a.subtract(b);
    Bit borrows = a.lessThanUnsigned(b).or(partial.lessThanUnsigned(borrow.toWord()));
    return Result.of(partial.subtract(borrow.toWord())).withFlag(borrows);
  }

  /** No carry or borrow. */
  static Bit none(Sources in) {
    return in.at().graph().bit(false);
  }

  private static Result carrying(Sources in, Result wrapped, int limit) {
    Bit carry = Objects.requireNonNull(wrapped.flag());
    return in.saturates()
        ? Result.of(carry.select(in.at().word(limit), wrapped.word())).withFlag(carry)
        : wrapped;
  }

  private Result add(Sources in) {
    Int a = exact(in, 0, source);
    Int sum = a.add(exact(in, 1, source));
    return fitted(in, saturatesWide(in) ? sum.constant(-1).when(sum.lessThan(a), sum) : sum);
  }

  private Result subtract(Sources in, int minuend, int subtrahend) {
    Int a = exact(in, minuend, source);
    Int b = exact(in, subtrahend, source);
    return fitted(in, a.subtract(saturatesWide(in) ? a.min(b) : b));
  }

  private Result mad(Sources in) {
    return fitted(
        in, exact(in, 0, source).multiply(exact(in, 1, source)).add(exact(in, 2, result)));
  }

  /** The flag is bit 64 of the exact sum. */
  private Result wideMad(Sources in) {
    Int product = Int.of(product(in), result.signed());
    Int addend = in.integer(2, result);
    Int sum = product.add(addend);
    Bit overflows = sum.lessThan(addend);
    Bit top = overflows;
    Int limit = sum.constant(-1);
    if (result.signed()) {
      Int zero = sum.constant(0);
      overflows = overflows.xor(product.lessThan(zero));
      top = overflows.xor(sum.lessThan(zero));
      limit = sum.constant(Long.MIN_VALUE).when(top, sum.constant(Long.MAX_VALUE));
    }
    return (in.saturates() ? limit.when(overflows, sum) : sum).as(result).withFlag(top);
  }

  private Wide product(Sources in) {
    Word a = in.integer(0, source).low();
    Word b = in.integer(1, source).low();
    return source.signed() ? Wide.product(a, b) : Wide.unsignedProduct(a, b);
  }

  /** A count above 4 shifts by nothing. */
  private static Result wideShiftAdd(Sources in) {
    Word count = in.word(1).and(7);
    return Result.of(
        in.wide(0).shiftLeft(count.lessThan(5).select(count, count.constant(0))).add(in.wide(2)));
  }

  /** A source, wide enough for the result not to wrap if the instruction saturates it. */
  private static Int exact(Sources in, int n, DataType type) {
    return in.saturates() ? in.integer(n, type).widened() : in.integer(n, type);
  }

  private Result fitted(Sources in, Int exact) {
    return (in.saturates() && result.bits() < 64 ? exact.saturated(result) : exact).as(result);
  }

  private boolean saturatesWide(Sources in) {
    return in.saturates() && result.bits() == 64;
  }

  private Operation binary(BinaryOperator<Int> operation) {
    return in -> operation.apply(in.integer(0, source), in.integer(1, source)).as(result);
  }

  private Operation ternary(Ternary<Int> operation) {
    return in -> apply(in, operation).as(result);
  }

  /** In the forms that gfx12.5 added, the clamp bit turns a negative result into zero. */
  private Operation rectified(Ternary<Int> operation) {
    return in -> {
      Int value = apply(in, operation);
      boolean rectifies = in.saturates() && in.at().target().atLeast(Generation.GFX12_5);
      return (rectifies ? value.max(value.constant(0)) : value).as(result);
    };
  }

  private Int apply(Sources in, Ternary<Int> operation) {
    return operation.apply(in.integer(0, source), in.integer(1, source), in.integer(2, source));
  }
}
