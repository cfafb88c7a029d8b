package org.wavemu.emulator.floats;

/** The formats that have arithmetic. A value is its raw bits, in the low end of a long. */
public enum FloatFormat {
  F16(16, 10),
  BF16(16, 7),
  F32(32, 23),
  F64(64, 52);

  private final int bits;
  private final int fractionBits;

  FloatFormat(int bits, int fractionBits) {
    this.bits = bits;
    this.fractionBits = fractionBits;
  }

  public int bits() {
    return bits;
  }

  public int fractionBits() {
    return fractionBits;
  }

  public int bias() {
    return (1 << (bits - fractionBits - 2)) - 1;
  }

  public long signBit() {
    return 1L << (bits - 1);
  }

  /** The bit that tells a quiet NaN from a signaling one. */
  public long quietBit() {
    return 1L << (fractionBits - 1);
  }

  /** The bits of two to the given power, which must be in the normal range. */
  public long powerOfTwo(int exponent) {
    return (long) (exponent + bias()) << fractionBits;
  }

  public long one() {
    return powerOfTwo(0);
  }

  public long smallestNormal() {
    return 1L << fractionBits;
  }

  public long infinity() {
    return powerOfTwo(bias() + 1);
  }

  /** What an invalid operation gives. Its sign is set. */
  public long defaultNan() {
    return signBit() | infinity() | quietBit();
  }

  long magnitude(long x) {
    return x & (signBit() - 1);
  }

  int exponentField(long x) {
    return (int) (magnitude(x) >>> fractionBits);
  }

  boolean isNegative(long x) {
    return (x & signBit()) != 0;
  }

  boolean isZero(long x) {
    return magnitude(x) == 0;
  }

  boolean isFinite(long x) {
    return magnitude(x) < infinity();
  }

  boolean isInfinite(long x) {
    return magnitude(x) == infinity();
  }

  boolean isNan(long x) {
    return magnitude(x) > infinity();
  }

  boolean isSignaling(long x) {
    return isNan(x) && (x & quietBit()) == 0;
  }

  /** A finite value is plus or minus {@code significand * 2^unitExponent}. */
  long significand(long x) {
    return (x & (smallestNormal() - 1)) | (exponentField(x) == 0 ? 0 : smallestNormal());
  }

  int unitExponent(long x) {
    return Math.max(exponentField(x), 1) - bias() - fractionBits;
  }

  /** The exact value. */
  public double value(long x) {
    return switch (this) {
      case F16 -> Float.float16ToFloat((short) x);
      case BF16 -> Float.intBitsToFloat((int) x << 16);
      case F32 -> Float.intBitsToFloat((int) x);
      case F64 -> Double.longBitsToDouble(x);
    };
  }

  /** A NaN of another format, quieted, with its sign and as much of its payload as fits. */
  long nanFrom(FloatFormat from, long nan) {
    long payload = nan << (Long.SIZE - from.fractionBits) >>> (Long.SIZE - fractionBits);
    return (from.isNegative(nan) ? signBit() : 0) | infinity() | quietBit() | payload;
  }
}
