package org.wavemu.emulator.generated;

import java.util.Locale;

/**
 * A scalar type of OpenCL C. An integer is held extended to a long, and a float as a double's bits.
 */
enum CType {
  CHAR(8),
  UCHAR(8),
  SHORT(16),
  USHORT(16),
  INT(32),
  UINT(32),
  LONG(64),
  ULONG(64),
  FLOAT(32),
  DOUBLE(64);

  private final int bits;

  CType(int bits) {
    this.bits = bits;
  }

  int bits() {
    return bits;
  }

  boolean isFloat() {
    return this == FLOAT || this == DOUBLE;
  }

  boolean isSigned() {
    return !name().startsWith("U");
  }

  /** The type in which arithmetic wraps, and so is never undefined. */
  CType wrapping() {
    return bits == 64 ? ULONG : UINT;
  }

  /** An integer converted to this type. */
  long wrap(long value) {
    int unused = Long.SIZE - bits;
    return isSigned() ? value << unused >> unused : value << unused >>> unused;
  }

  /** A number rounded to this type. A double holds enough to round +, -, *, / and sqrt again. */
  long round(double value) {
    return Double.doubleToLongBits(this == FLOAT ? (double) (float) value : value);
  }

  boolean less(long a, long b) {
    if (isFloat()) {
      return real(a) < real(b);
    }
    return isSigned() ? a < b : Long.compareUnsigned(a, b) < 0;
  }

  static double real(long value) {
    return Double.longBitsToDouble(value);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
