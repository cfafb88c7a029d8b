package org.wavemu.emulator.lanes;

/** A double-precision float. Arithmetic rounds to nearest even, and keeps denormals. */
public record F64(Wide bits) implements Value {
  @Override
  public Node node() {
    return bits.node();
  }

  /** A constant in the same graph. */
  public F64 constant(double value) {
    return node().graph().f64(value);
  }

  public F64 negate() {
    return apply(Primitive.NEGATE_F64, this);
  }

  public F64 abs() {
    return apply(Primitive.ABS_F64, this);
  }

  public F64 add(F64 other) {
    return apply(Primitive.ADD_F64, this, other);
  }

  public F64 subtract(F64 other) {
    return apply(Primitive.SUBTRACT_F64, this, other);
  }

  public F64 multiply(F64 other) {
    return apply(Primitive.MULTIPLY_F64, this, other);
  }

  public F64 divide(F64 other) {
    return apply(Primitive.DIVIDE_F64, this, other);
  }

  public F64 fma(F64 factor, F64 addend) {
    return apply(Primitive.FMA_F64, this, factor, addend);
  }

  public F64 sqrt() {
    return apply(Primitive.SQRT_F64, this);
  }

  public Bit equalTo(F64 other) {
    return Primitive.EQUAL_F64.op().bit(this, other);
  }

  public Bit lessThan(F64 other) {
    return Primitive.LESS_F64.op().bit(this, other);
  }

  public Bit lessOrEqual(F64 other) {
    return Primitive.LESS_OR_EQUAL_F64.op().bit(this, other);
  }

  public Bit isNaN() {
    return equalTo(this).not();
  }

  /** The nearest whole number; a tie goes to the even one. */
  public F64 roundToEven() {
    // A sum this large has no bits left for a fraction.
    F64 whole = constant(0x1p52);
    return whole.lessOrEqual(abs()).select(this, withMagnitude(abs().add(whole).subtract(whole)));
  }

  public F64 floor() {
    F64 nearest = roundToEven();
    return lessThan(nearest).select(nearest.subtract(constant(1)), nearest);
  }

  public F64 ceil() {
    return negate().floor().negate();
  }

  public F64 truncate() {
    return withMagnitude(abs().floor());
  }

  private F64 withMagnitude(F64 magnitude) {
    return new Wide(magnitude.bits.low(), bits.high().withField(0, 31, magnitude.bits.high()))
        .asF64();
  }

  private static F64 apply(Primitive primitive, F64... inputs) {
    return primitive.op().wide(inputs).asF64();
  }
}
