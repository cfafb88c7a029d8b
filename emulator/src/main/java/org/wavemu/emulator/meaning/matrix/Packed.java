package org.wavemu.emulator.meaning.matrix;

/**
 * One operand of a running product.
 *
 * @param stride the bits from one of a lane's elements to the next
 * @param places where its registers' rows are in the wave's frame
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Packed(Element type, int stride, int lanes, int[] places) {
  /** How many elements each lane holds. */
  int elements() {
    return places.length * 32 / stride;
  }

  /** The bits of the element in a slot, zero-extended. Those of a double are its halves, or-ed. */
  int bitsAt(int[] frame, int slot) {
    int lane = slot & (lanes - 1);
    int bit = slot / lanes * stride;
    int value = frame[places[bit >> 5] + lane] >>> bit;
    if ((bit & 31) + type.bits() > 32) {
      value |= frame[places[(bit >> 5) + 1] + lane] << -bit;
    }
    return type.bits() >= 32 ? value : value & ((1 << type.bits()) - 1);
  }

  double doubleAt(int[] frame, int slot) {
    int lane = slot & (lanes - 1);
    int register = slot / lanes * 2;
    long low = Integer.toUnsignedLong(frame[places[register] + lane]);
    return Double.longBitsToDouble((long) frame[places[register + 1] + lane] << 32 | low);
  }
}
