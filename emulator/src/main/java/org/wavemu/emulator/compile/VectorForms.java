package org.wavemu.emulator.compile;

import static org.wavemu.emulator.compile.VectorCode.Element.DOUBLE;
import static org.wavemu.emulator.compile.VectorCode.Element.FLOAT;
import static org.wavemu.emulator.compile.VectorCode.Element.INT;
import static org.wavemu.emulator.compile.VectorCode.Element.LONG;

import java.util.function.Function;
import java.util.function.IntFunction;
import org.wavemu.emulator.compile.VectorCode.Element;
import org.wavemu.emulator.compile.VectorCode.Mask;
import org.wavemu.emulator.compile.VectorCode.Operator;
import org.wavemu.emulator.compile.VectorCode.Vec;
import org.wavemu.emulator.compile.VectorValue.Bits;
import org.wavemu.emulator.compile.VectorValue.Wides;
import org.wavemu.emulator.compile.VectorValue.Words;
import org.wavemu.emulator.lanes.Primitive;

/** The vector form of each primitive, on the inputs of one node. */
record VectorForms(VectorCode code, IntFunction<VectorValue> inputs) {
  VectorValue of(Primitive primitive) {
    return switch (primitive) {
      case COPY -> inputs.apply(0);
      case ADD -> binary(INT, Operator.ADD);
      case SUBTRACT -> binary(INT, Operator.SUB);
      case MULTIPLY -> binary(INT, Operator.MUL);
      case MULTIPLY_HIGH_UNSIGNED ->
          new Words(binary(LONG, Operator.MUL, extended(0), extended(1)).high(code));
      case AND -> binary(INT, Operator.AND);
      case OR -> binary(INT, Operator.OR);
      case XOR -> binary(INT, Operator.XOR);
      case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_SIGNED -> binary(INT, shiftOf(primitive));
      case MIN -> binary(INT, Operator.MIN);
      case MAX -> binary(INT, Operator.MAX);
      case MIN_UNSIGNED -> binary(INT, Operator.UMIN);
      case MAX_UNSIGNED -> binary(INT, Operator.UMAX);
      case BIT_COUNT -> unary(INT, Operator.BIT_COUNT);
      case LEADING_ZEROS -> unary(INT, Operator.LEADING_ZEROS_COUNT);
      case TRAILING_ZEROS -> unary(INT, Operator.TRAILING_ZEROS_COUNT);
      case REVERSE -> unary(INT, Operator.REVERSE);

      case EQUAL -> compare(INT, Operator.EQ);
      case NOT_EQUAL -> compare(INT, Operator.NE);
      case LESS -> compare(INT, Operator.LT);
      case LESS_UNSIGNED -> compare(INT, Operator.ULT);
      case SELECT -> new Words(words(2).as(INT).blend(words(1), mask(0)));
      case SELECT_RARELY -> inputs.apply(2);
      case BOTH -> new Bits(mask(0).combine("and", mask(1)));
      case EITHER -> new Bits(mask(0).combine("or", mask(1)));
      case DIFFER -> new Bits(mask(0).combine("xor", mask(1)));
      case NOT -> new Bits(mask(0).not());

      case JOIN -> Wides.join(code, words(0), words(1));
      case LOW -> new Words(wides(0).low(code));
      case HIGH -> new Words(wides(0).high(code));
      case SHIFT_LEFT_WIDE, SHIFT_RIGHT_WIDE, SHIFT_RIGHT_SIGNED_WIDE ->
          binary(LONG, shiftOf(primitive), wides(0), extended(1));

      case NEGATE_F32 -> unary(FLOAT, Operator.NEG);
      case ABS_F32 -> unary(FLOAT, Operator.ABS);
      case ADD_F32 -> binary(FLOAT, Operator.ADD);
      case SUBTRACT_F32 -> binary(FLOAT, Operator.SUB);
      case MULTIPLY_F32 -> binary(FLOAT, Operator.MUL);
      case DIVIDE_F32 -> binary(FLOAT, Operator.DIV);
      case FMA_F32 -> new Words(words(0).as(FLOAT).fma(words(1), words(2)));
      case SQRT_F32 -> unary(FLOAT, Operator.SQRT);
      case MIN_F32 -> binary(FLOAT, Operator.MIN);
      case MAX_F32 -> binary(FLOAT, Operator.MAX);
      case EQUAL_F32 -> compare(FLOAT, Operator.EQ);
      case LESS_F32 -> compare(FLOAT, Operator.LT);
      case LESS_OR_EQUAL_F32 -> compare(FLOAT, Operator.LE);
      case INT_TO_F32 -> new Words(words(0).as(INT).convert(Operator.I2F, FLOAT));
      case F32_TO_INT -> new Words(words(0).as(FLOAT).convert(Operator.F2I, INT));

      case NEGATE_F64 -> doubles(Operator.NEG);
      case ABS_F64 -> doubles(Operator.ABS);
      case ADD_F64 -> binary(DOUBLE, Operator.ADD, wides(0), wides(1));
      case SUBTRACT_F64 -> binary(DOUBLE, Operator.SUB, wides(0), wides(1));
      case MULTIPLY_F64 -> binary(DOUBLE, Operator.MUL, wides(0), wides(1));
      case DIVIDE_F64 -> binary(DOUBLE, Operator.DIV, wides(0), wides(1));
      case FMA_F64 -> new Wides(fma(Wides::even), fma(Wides::odd));
      case SQRT_F64 -> doubles(Operator.SQRT);
      case MIN_F64 -> binary(DOUBLE, Operator.MIN, wides(0), wides(1));
      case MAX_F64 -> binary(DOUBLE, Operator.MAX, wides(0), wides(1));
      case EQUAL_F64 -> compareDoubles(Operator.EQ);
      case LESS_F64 -> compareDoubles(Operator.LT);
      case LESS_OR_EQUAL_F64 -> compareDoubles(Operator.LE);
    };
  }

  static Operator shiftOf(Primitive shift) {
    return switch (shift) {
      case SHIFT_LEFT, SHIFT_LEFT_WIDE -> Operator.LSHL;
      case SHIFT_RIGHT, SHIFT_RIGHT_WIDE -> Operator.LSHR;
      default -> Operator.ASHR;
    };
  }

  /** The sum of two floats of one type, which is a NaN if either is. */
  VectorValue sum() {
    return of(inputs.apply(0) instanceof Wides ? Primitive.ADD_F64 : Primitive.ADD_F32);
  }

  Mask differ() {
    return (inputs.apply(0) instanceof Wides
            ? compareDoubles(Operator.NE)
            : compare(FLOAT, Operator.NE))
        .mask();
  }

  private Words unary(Element element, Operator operator) {
    return new Words(words(0).as(element).apply(operator));
  }

  private Words binary(Element element, Operator operator) {
    return new Words(words(0).as(element).apply(operator, words(1)));
  }

  private static Wides binary(Element element, Operator operator, Wides a, Wides b) {
    return new Wides(
        a.even().as(element).apply(operator, b.even()),
        a.odd().as(element).apply(operator, b.odd()));
  }

  private Wides doubles(Operator operator) {
    return new Wides(
        wides(0).even().as(DOUBLE).apply(operator), wides(0).odd().as(DOUBLE).apply(operator));
  }

  private Vec fma(Function<Wides, Vec> half) {
    return half.apply(wides(0)).as(DOUBLE).fma(half.apply(wides(1)), half.apply(wides(2)));
  }

  private Bits compare(Element element, Operator operator) {
    return new Bits(words(0).as(element).compare(operator, words(1)));
  }

  private Bits compareDoubles(Operator operator) {
    Mask even = wides(0).even().as(DOUBLE).compare(operator, wides(1).even());
    Mask odd = wides(0).odd().as(DOUBLE).compare(operator, wides(1).odd());
    Vec none = code.longs(0);
    Vec both =
        none.blend(code.longs(1), even).apply(Operator.OR, none.blend(code.longs(1L << 32), odd));
    return new Bits(both.as(INT).compare(Operator.NE, code.ints(0)));
  }

  private Mask mask(int input) {
    return ((Bits) inputs.apply(input)).mask();
  }

  private Vec words(int input) {
    return ((Words) inputs.apply(input)).vector();
  }

  private Wides wides(int input) {
    return (Wides) inputs.apply(input);
  }

  private Wides extended(int input) {
    return Wides.extend(code, words(input));
  }
}
