package org.wavemu.emulator.meaning.alu;

import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;

/**
 * An integer of any width that instructions have, so that one meaning serves them all. Narrower
 * ones are extended to 32 bits. Both sides of an operation have the same width.
 *
 * @param high the upper word of a 64-bit integer, else null
 */
record Int(Word low, @Nullable Word high, boolean signed) {
  static Int of(Wide value, boolean signed) {
    return new Int(value.low(), value.high(), signed);
  }

  /** The value in 64 bits. */
  Wide wide() {
    return high != null ? new Wide(low, high) : signed ? low.signExtend() : low.zeroExtend();
  }

  /** The same value as a 64-bit integer, in which sums and products of words are exact. */
  Int widened() {
    return of(wide(), signed);
  }

  /** A constant of the same width. */
  Int constant(long value) {
    return high == null ? with(low.constant((int) value)) : with(wide().constant(value));
  }

  Int add(Int other) {
    return high == null ? with(low.add(other.low)) : with(wide().add(other.wide()));
  }

  Int subtract(Int other) {
    return high == null ? with(low.subtract(other.low)) : with(wide().subtract(other.wide()));
  }

  Int multiply(Int other) {
    return high == null ? with(low.multiply(other.low)) : with(wide().multiply(other.wide()));
  }

  Int and(Int other) {
    return high == null ? with(low.and(other.low)) : with(wide().and(other.wide()));
  }

  Int or(Int other) {
    return high == null ? with(low.or(other.low)) : with(wide().or(other.wide()));
  }

  Int xor(Int other) {
    return high == null ? with(low.xor(other.low)) : with(wide().xor(other.wide()));
  }

  Int not() {
    return xor(constant(-1));
  }

  Int shiftLeft(Word count) {
    return high == null ? with(low.shiftLeft(count)) : with(wide().shiftLeft(count));
  }

  /** Shifts in the sign if this is signed. */
  Int shiftRight(Word count) {
    if (high == null) {
      return with(signed ? low.shiftRightSigned(count) : low.shiftRight(count));
    }
    return with(signed ? wide().shiftRightSigned(count) : wide().shiftRight(count));
  }

  /** {@code width} bits from bit {@code offset} on, extended. They stop at the top bit. */
  Int field(Word offset, Word width) {
    Word spare = low.constant(high == null ? 32 : 64).subtract(width).max(0);
    Int shifted = shiftRight(offset);
    Int field =
        signed
            ? shifted.shiftLeft(spare).shiftRight(spare)
            : shifted.and(constant(-1).shiftRight(spare));
    return constant(0).when(width.equalTo(0), field);
  }

  Bit equalTo(Int other) {
    return high == null ? low.equalTo(other.low) : wide().equalTo(other.wide());
  }

  Bit lessThan(Int other) {
    if (high == null) {
      return signed ? low.lessThan(other.low) : low.lessThanUnsigned(other.low);
    }
    return signed ? wide().lessThan(other.wide()) : wide().lessThanUnsigned(other.wide());
  }

  Int min(Int other) {
    return high == null
        ? with(signed ? low.min(other.low) : low.minUnsigned(other.low))
        : when(lessThan(other), other);
  }

  Int max(Int other) {
    return high == null
        ? with(signed ? low.max(other.low) : low.maxUnsigned(other.low))
        : other.when(lessThan(other), this);
  }

  /** This where the condition holds, else the other. */
  Int when(Bit condition, Int otherwise) {
    return high == null
        ? with(condition.select(low, otherwise.low))
        : with(condition.select(wide(), otherwise.wide()));
  }

  /** The value of a type of at most 32 bits that is nearest to this exact, widened result. */
  Int saturated(DataType type) {
    Int exact = of(wide(), true);
    Int nearest = exact.max(constant(type.min())).min(constant(type.max()));
    return new Int(nearest.low, null, type.signed());
  }

  Word bitCount() {
    return high == null ? low.bitCount() : low.bitCount().add(high.bitCount());
  }

  /** The number of zeros above the highest one, or -1 if there is no one. */
  Word leadingZeros() {
    return orMinusOne(
        high == null
            ? low.leadingZeros()
            : high.equalTo(0).select(low.leadingZeros().add(32), high.leadingZeros()));
  }

  /** The number of zeros below the lowest one, or -1 if there is no one. */
  Word trailingZeros() {
    return orMinusOne(
        high == null
            ? low.trailingZeros()
            : low.equalTo(0).select(high.trailingZeros().add(32), low.trailingZeros()));
  }

  Int reverse() {
    return high == null ? with(low.reverse()) : with(new Wide(high.reverse(), low.reverse()));
  }

  /** The low bits, as a result of the given type. */
  Result as(DataType type) {
    return type.bits() == 64 ? Result.of(wide()) : Result.of(low, type.bits());
  }

  private Word orMinusOne(Word count) {
    return equalTo(constant(0)).select(low.constant(-1), count);
  }

  private Int with(Word value) {
    return new Int(value, null, signed);
  }

  private Int with(Wide value) {
    return of(value, signed);
  }
}
