package org.wavemu.kernels.data;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.memory.number.SmallFloat;

/** The type of a buffer's elements. One element is held as its bits, zero-extended to a long. */
public enum ElementType {
  I8(1, Kind.SIGNED),
  U8(1, Kind.UNSIGNED),
  I16(2, Kind.SIGNED),
  U16(2, Kind.UNSIGNED),
  I32(4, Kind.SIGNED),
  U32(4, Kind.UNSIGNED),
  I64(8, Kind.SIGNED),
  U64(8, Kind.UNSIGNED),
  F16(SmallFloat.F16),
  BF16(SmallFloat.BF16),
  F32(4, Kind.FLOAT),
  F64(8, Kind.FLOAT),
  E4M3(SmallFloat.E4M3),
  E5M2(SmallFloat.E5M2),
  E4M3FNUZ(SmallFloat.E4M3_FNUZ),
  E5M2FNUZ(SmallFloat.E5M2_FNUZ);

  private enum Kind {
    SIGNED,
    UNSIGNED,
    FLOAT
  }

  private final int bytes;
  private final Kind kind;
  private final @Nullable SmallFloat small;

  ElementType(int bytes, Kind kind) {
    this.bytes = bytes;
    this.kind = kind;
    this.small = null;
  }

  ElementType(SmallFloat small) {
    this.bytes = small.bits() / Byte.SIZE;
    this.kind = Kind.FLOAT;
    this.small = small;
  }

  /** The type with this name, in any letter case. */
  public static Optional<ElementType> find(String name) {
    for (ElementType type : values()) {
      if (type.name().equalsIgnoreCase(name)) {
        return Optional.of(type);
      }
    }
    return Optional.empty();
  }

  public static List<String> names() {
    return Stream.of(values()).map(ElementType::toString).toList();
  }

  public int bytes() {
    return bytes;
  }

  public boolean isFloat() {
    return kind == Kind.FLOAT;
  }

  boolean isSigned() {
    return kind == Kind.SIGNED;
  }

  /** Whether NumPy lacks this type, so that files hold it as integers. */
  boolean isStoredAsInteger() {
    return small != null && this != F16;
  }

  /**
   * The bits of a number that a user wrote. An integer may be given as signed or unsigned, so -1
   * and 0xff are both an {@code i8}.
   *
   * @throws InputException if an integer type cannot hold it
   */
  public long encode(Number number) {
    if (isFloat()) {
      return round(number.doubleValue());
    }
    BigInteger whole = whole(number);
    if (whole.bitLength() > bytes * Byte.SIZE - (whole.signum() < 0 ? 1 : 0)) {
      throw new InputException(number + " does not fit in " + this);
    }
    return convert(whole.longValue());
  }

  private BigInteger whole(Number number) {
    if (!(number instanceof Double real)) {
      return number instanceof BigInteger big ? big : BigInteger.valueOf(number.longValue());
    }
    if (!Double.isFinite(real) || real != Math.rint(real)) {
      throw new InputException(number + " is not a whole number, as " + this + " needs");
    }
    return new BigDecimal(real).toBigInteger();
  }

  /** The bits of an integer converted as C would: wrapped, or rounded to a float. */
  long convert(long value) {
    return isFloat() ? round((double) value) : value & -1L >>> (Long.SIZE - bytes * Byte.SIZE);
  }

  /** The bits of the nearest value of a float type. */
  long round(double value) {
    if (small != null) {
      return small.encode(value);
    }
    return this == F32
        ? Integer.toUnsignedLong(Float.floatToRawIntBits((float) value))
        : Double.doubleToRawLongBits(value);
  }

  /** The value, which is exact but for integers past 2^53. */
  public double toDouble(long bits) {
    if (small != null) {
      return small.decode((int) bits);
    }
    return switch (this) {
      case F32 -> Float.intBitsToFloat((int) bits);
      case F64 -> Double.longBitsToDouble(bits);
      case U64 -> bits >= 0 ? (double) bits : 0x1p64 + (double) bits;
      default -> (double) extend(bits);
    };
  }

  /** An integer's value as a long. */
  long extend(long bits) {
    int unused = Long.SIZE - bytes * Byte.SIZE;
    return isSigned() ? bits << unused >> unused : bits;
  }

  /** How many steps from one value to the next lie between two values, as an unsigned number. */
  public long distance(long a, long b) {
    return rank(a) < rank(b) ? rank(b) - rank(a) : rank(a) - rank(b);
  }

  /** A number that orders values as signed longs do, and is the same for both zeros. */
  private long rank(long bits) {
    long sign = 1L << (bytes * Byte.SIZE - 1);
    return switch (kind) {
      case SIGNED -> extend(bits);
      case UNSIGNED -> bits + Long.MIN_VALUE;
      case FLOAT -> (bits & sign) == 0 ? bits : -(bits & ~sign);
    };
  }

  /** Text that a case file reads back as the same value. */
  public String format(long bits) {
    if (!isFloat()) {
      return isSigned() ? Long.toString(extend(bits)) : Long.toUnsignedString(bits);
    }
    double value = toDouble(bits);
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
    }
    return (this == F64 ? Double.toString(value) : Float.toString((float) value)).replace('E', 'e');
  }

  /** The element at {@code index} of little-endian data. */
  public long get(byte[] data, int index) {
    long bits = 0;
    for (int i = bytes - 1; i >= 0; i--) {
      bits = bits << Byte.SIZE | (data[index * bytes + i] & 0xff);
    }
    return bits;
  }

  void set(byte[] data, int index, long bits) {
    for (int i = 0; i < bytes; i++) {
      data[index * bytes + i] = (byte) (bits >>> (i * Byte.SIZE));
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
