package org.wavemu.emulator.lanes;

/** A single-precision float. Arithmetic rounds to nearest even, and keeps denormals. */
public record F32(Word bits) implements Value {
  @Override
  public Node node() {
    return bits.node();
  }

  /** A constant in the same graph. */
  public F32 constant(float value) {
    return node().graph().f32(value);
  }

  public F32 negate() {
    return apply(Primitive.NEGATE_F32, this);
  }

  public F32 abs() {
    return apply(Primitive.ABS_F32, this);
  }

  public F32 add(F32 other) {
    return apply(Primitive.ADD_F32, this, other);
  }

  public F32 subtract(F32 other) {
    return apply(Primitive.SUBTRACT_F32, this, other);
  }

  public F32 multiply(F32 other) {
    return apply(Primitive.MULTIPLY_F32, this, other);
  }

  public F32 divide(F32 other) {
    return apply(Primitive.DIVIDE_F32, this, other);
  }

  public F32 fma(F32 factor, F32 addend) {
    return apply(Primitive.FMA_F32, this, factor, addend);
  }

  public F32 sqrt() {
    return apply(Primitive.SQRT_F32, this);
  }

  public Bit equalTo(F32 other) {
    return Primitive.EQUAL_F32.op().bit(this, other);
  }

  public Bit lessThan(F32 other) {
    return Primitive.LESS_F32.op().bit(this, other);
  }

  public Bit lessOrEqual(F32 other) {
    return Primitive.LESS_OR_EQUAL_F32.op().bit(this, other);
  }

  public Bit isNaN() {
    return equalTo(this).not();
  }

  /** The nearest whole number; a tie goes to the even one. */
  public F32 roundToEven() {
    // A sum this large has no bits left for a fraction.
    F32 whole = constant(0x1p23f);
    return whole.lessOrEqual(abs()).select(this, withMagnitude(abs().add(whole).subtract(whole)));
  }

  public F32 floor() {
    F32 nearest = roundToEven();
    return lessThan(nearest).select(nearest.subtract(constant(1)), nearest);
  }

  public F32 ceil() {
    return negate().floor().negate();
  }

  public F32 truncate() {
    return withMagnitude(abs().floor());
  }

  private F32 withMagnitude(F32 magnitude) {
    return bits.withField(0, 31, magnitude.bits).asF32();
  }

  /** Zero of the same sign for a denormal, else this. */
  public F32 flushDenormal() {
    return bits.and(0x7f800000).equalTo(0).select(bits.and(Integer.MIN_VALUE), bits).asF32();
  }

  /** Truncates and saturates; a NaN gives zero. */
  public Word toInt() {
    return Primitive.F32_TO_INT.op().word(this);
  }

  /** Truncates and saturates; a NaN gives zero. */
  public Word toUnsigned() {
    F32 half = constant(0x1p31f);
    return half.lessOrEqual(this)
        .select(subtract(half).toInt().or(Integer.MIN_VALUE), toInt().max(0));
  }

  private static F32 apply(Primitive primitive, F32... inputs) {
    return primitive.op().word(inputs).asF32();
  }
}
