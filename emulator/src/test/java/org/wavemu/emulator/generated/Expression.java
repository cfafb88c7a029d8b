package org.wavemu.emulator.generated;

import java.math.BigDecimal;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;

/** An expression of OpenCL C with no undefined behaviour, and how the host computes it. */
record Expression(CType type, String text, ToLongFunction<WorkItem> host) {
  private static final double FARTHEST_BELOW_ONE = 0.99999994;

  long of(WorkItem item) {
    return host.applyAsLong(item);
  }

  /** An integer operation. The pattern has {@code $a} and {@code $b} for the operands. */
  Expression integer(String pattern, Expression other, LongBinaryOperator operation) {
    String filled = pattern.replace("$a", text).replace("$b", other.text);
    return new Expression(
        type,
        "(%s)(%s)".formatted(type, filled),
        item -> type.wrap(operation.applyAsLong(of(item), other.of(item))));
  }

  Expression integer(String pattern, LongUnaryOperator operation) {
    return integer(pattern, new Expression(type, "", _ -> 0), (a, _) -> operation.applyAsLong(a));
  }

  Expression real(String pattern, Expression other, DoubleBinaryOperator operation) {
    return new Expression(
        type,
        "(" + pattern.replace("$a", text).replace("$b", other.text) + ")",
        item ->
            type.round(operation.applyAsDouble(CType.real(of(item)), CType.real(other.of(item)))));
  }

  Expression real(String pattern, DoubleUnaryOperator operation) {
    return real(pattern, new Expression(type, "", _ -> 0), (a, _) -> operation.applyAsDouble(a));
  }

  /** As an index below {@code count}. */
  Expression below(int count) {
    return to(CType.UINT).integer("$a % " + count + "u", value -> value % count);
  }

  /** Converted. A float is first brought into an integer's range. */
  Expression to(CType target) {
    if (target == type) {
      return this;
    } else if (type.isFloat() && !target.isFloat()) {
      return truncated(target);
    }
    LongUnaryOperator convert =
        type.isFloat()
            ? value -> target.round(CType.real(value))
            : target.isFloat() ? value -> rounded(value, target) : target::wrap;
    return new Expression(
        target, "(%s)(%s)".formatted(target, text), item -> convert.applyAsLong(of(item)));
  }

  /** The bits of the value, with one pattern for all NaNs. */
  Expression bits() {
    if (!type.isFloat()) {
      return to(CType.ULONG);
    }
    return new Expression(
        CType.ULONG,
        "bits_of_%s(%s)".formatted(type, text),
        item -> {
          double value = CType.real(of(item));
          long single = Integer.toUnsignedLong(Float.floatToRawIntBits((float) value));
          return Double.isNaN(value) ? 1 : type == CType.FLOAT ? single : of(item);
        });
  }

  private long rounded(long value, CType target) {
    var exact =
        new BigDecimal(type.isSigned() ? Long.toString(value) : Long.toUnsignedString(value));
    return target.round(target == CType.FLOAT ? exact.floatValue() : exact.doubleValue());
  }

  private Expression truncated(CType target) {
    int magnitudeBits = target.bits() - (target.isSigned() ? 1 : 0);
    float most = (float) Math.scalb(FARTHEST_BELOW_ONE, magnitudeBits);
    float least = target.isSigned() ? -most : 0;
    return new Expression(
        target,
        "(%s)within_%s(%s, %sf, %sf)"
            .formatted(target, type, text, Float.toHexString(least), Float.toHexString(most)),
        item -> {
          double value = CType.real(of(item));
          return value >= least && value <= most ? new BigDecimal(value).longValue() : 7;
        });
  }
}
