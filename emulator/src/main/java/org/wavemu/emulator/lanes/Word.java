package org.wavemu.emulator.lanes;

import java.util.List;

/** 32 bits. Comparisons are signed unless named otherwise, and shifts count modulo 32. */
public record Word(Node node) implements Value {
  /** A constant in the same graph. */
  public Word constant(int value) {
    return node.graph().word(value);
  }

  public Word add(Word other) {
    return Primitive.ADD.op().word(this, other);
  }

  public Word add(int other) {
    return add(constant(other));
  }

  public Word subtract(Word other) {
    return Primitive.SUBTRACT.op().word(this, other);
  }

  public Word subtract(int other) {
    return subtract(constant(other));
  }

  public Word multiply(Word other) {
    return Primitive.MULTIPLY.op().word(this, other);
  }

  public Word multiply(int other) {
    return multiply(constant(other));
  }

  public Word multiplyHighUnsigned(Word other) {
    return Primitive.MULTIPLY_HIGH_UNSIGNED.op().word(this, other);
  }

  public Word and(Word other) {
    return Primitive.AND.op().word(this, other);
  }

  public Word and(int other) {
    return and(constant(other));
  }

  public Word or(Word other) {
    return Primitive.OR.op().word(this, other);
  }

  public Word or(int other) {
    return or(constant(other));
  }

  public Word xor(Word other) {
    return Primitive.XOR.op().word(this, other);
  }

  public Word xor(int other) {
    return xor(constant(other));
  }

  public Word shiftLeft(Word other) {
    return Primitive.SHIFT_LEFT.op().word(this, other);
  }

  public Word shiftLeft(int other) {
    return shiftLeft(constant(other));
  }

  public Word shiftRight(Word other) {
    return Primitive.SHIFT_RIGHT.op().word(this, other);
  }

  public Word shiftRight(int other) {
    return shiftRight(constant(other));
  }

  public Word shiftRightSigned(Word other) {
    return Primitive.SHIFT_RIGHT_SIGNED.op().word(this, other);
  }

  public Word shiftRightSigned(int other) {
    return shiftRightSigned(constant(other));
  }

  public Word min(Word other) {
    return Primitive.MIN.op().word(this, other);
  }

  public Word min(int other) {
    return min(constant(other));
  }

  public Word max(Word other) {
    return Primitive.MAX.op().word(this, other);
  }

  public Word max(int other) {
    return max(constant(other));
  }

  public Word minUnsigned(Word other) {
    return Primitive.MIN_UNSIGNED.op().word(this, other);
  }

  public Word minUnsigned(int other) {
    return minUnsigned(constant(other));
  }

  public Word maxUnsigned(Word other) {
    return Primitive.MAX_UNSIGNED.op().word(this, other);
  }

  public Bit equalTo(Word other) {
    return Primitive.EQUAL.op().bit(this, other);
  }

  public Bit equalTo(int other) {
    return equalTo(constant(other));
  }

  public Bit notEqualTo(Word other) {
    return Primitive.NOT_EQUAL.op().bit(this, other);
  }

  public Bit notEqualTo(int other) {
    return notEqualTo(constant(other));
  }

  public Bit lessThan(Word other) {
    return Primitive.LESS.op().bit(this, other);
  }

  public Bit lessThan(int other) {
    return lessThan(constant(other));
  }

  public Bit lessThanUnsigned(Word other) {
    return Primitive.LESS_UNSIGNED.op().bit(this, other);
  }

  public Bit lessThanUnsigned(int other) {
    return lessThanUnsigned(constant(other));
  }

  public Word not() {
    return xor(-1);
  }

  public Word andNot(Word other) {
    return and(other.not());
  }

  public Word negate() {
    return constant(0).subtract(this);
  }

  public Word multiplyHigh(Word other) {
    Word excess = shiftRightSigned(31).and(other).add(other.shiftRightSigned(31).and(this));
    return multiplyHighUnsigned(other).subtract(excess);
  }

  public Word bitCount() {
    return Primitive.BIT_COUNT.op().word(this);
  }

  /** 32 for zero. */
  public Word leadingZeros() {
    return Primitive.LEADING_ZEROS.op().word(this);
  }

  /** 32 for zero. */
  public Word trailingZeros() {
    return Primitive.TRAILING_ZEROS.op().word(this);
  }

  public Word reverse() {
    return Primitive.REVERSE.op().word(this);
  }

  /** {@code width} bits from bit {@code offset} on, zero-extended. */
  public Word field(int offset, int width) {
    return shiftRight(offset).and(-1 >>> (32 - width));
  }

  /** {@code width} bits from bit {@code offset} on, sign-extended. */
  public Word signedField(int offset, int width) {
    return shiftLeft(32 - offset - width).shiftRightSigned(32 - width);
  }

  /**
   * This with {@code width} bits from bit {@code offset} on replaced by the low bits of a value.
   */
  public Word withField(int offset, int width, Word value) {
    int mask = -1 >>> (32 - width) << offset;
    return and(~mask).or(value.shiftLeft(offset).and(mask));
  }

  public Bit bit(int index) {
    return and(1 << index).notEqualTo(0);
  }

  public Wide zeroExtend() {
    return new Wide(this, constant(0));
  }

  public Wide signExtend() {
    return new Wide(this, shiftRightSigned(31));
  }

  /** The float with these bits. */
  public F32 asF32() {
    return new F32(this);
  }

  /** The float nearest to this signed number. */
  public F32 toF32() {
    return Primitive.INT_TO_F32.op().word(this).asF32();
  }

  /** The float nearest to this unsigned number. */
  public F32 unsignedToF32() {
    F32 low = field(0, 16).toF32();
    return (node.possibleOnes() >= 0)
        ? toF32()
        : shiftRight(16).toF32().fma(node.graph().f32(0x1p16f), low);
  }

  public F64 toF64() {
    return xor(Integer.MIN_VALUE).plusTwoToThe52().subtract(node.graph().f64(0x1p52 + 0x1p31));
  }

  public F64 unsignedToF64() {
    return plusTwoToThe52().subtract(node.graph().f64(0x1p52));
  }

  private F64 plusTwoToThe52() {
    return new Wide(this, constant(0x43300000)).asF64();
  }

  /** This value with a copy for each lane, as an effect that reads a row needs it. */
  public Word row() {
    var copy = new Node.Applied(Primitive.COPY.op());
    return node.perLane()
        ? this
        : new Word(node.graph().intern(copy, Type.WORD, true, List.of(node)));
  }

  /** For each lane, this value in the lane that {@code source} names, modulo the wave size. */
  public Word shuffle(Word source) {
    if (!node.perLane()) {
      return this;
    }
    var shuffle = new Shuffle(node.graph().lanes(), source.node.perLane());
    return node.graph().perform(shuffle, List.of(this, source), 1, shuffle.perLane()).getFirst();
  }
}
