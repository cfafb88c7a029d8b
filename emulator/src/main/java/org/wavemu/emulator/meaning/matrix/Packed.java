package org.wavemu.emulator.meaning.matrix;

/**
 * One operand of a running product.
 *
 * @param stride the bits from one of a lane's elements to the next
 * @param places where its registers' rows are in the wave's frame
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Packed(Element type, int stride, int lanes, int[] places) {
  int slots() {
    return places.length * 32 / stride * lanes;
  }

  /** Where the element in a slot starts, counting through all of its lane's registers. */
  int bitOf(int slot) {
    return (slot >> Integer.numberOfTrailingZeros(lanes)) * stride;
  }

  /** The place of the word that it starts in. */
  int placeOf(int slot) {
    return places[bitOf(slot) >> 5] + (slot & (lanes - 1));
  }

  /** The bits of the element in a slot, zero-extended. Those of a double are its halves, or-ed. */
  int bitsAt(int[] frame, int slot) {
    int bit = bitOf(slot);
    int value = frame[placeOf(slot)] >>> bit;
    if ((bit & 31) + type.bits() > 32) {
      value |= frame[nextPlaceOf(slot)] << -bit;
    }
    return type.bits() >= 32 ? value : value & ((1 << type.bits()) - 1);
  }

  double doubleAt(int[] frame, int slot) {
    return Double.longBitsToDouble(
        (long) frame[nextPlaceOf(slot)] << 32 | Integer.toUnsignedLong(frame[placeOf(slot)]));
  }

  private int nextPlaceOf(int slot) {
    return places[(bitOf(slot) >> 5) + 1] + (slot & (lanes - 1));
  }
}
