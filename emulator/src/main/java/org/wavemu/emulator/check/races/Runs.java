package org.wavemu.emulator.check.races;

/** The bytes that one access touches in one allocation, as runs of neighbouring lanes. */
final class Runs {
  /** Offsets in LDS wrap around at 32 bits. */
  static final long LDS_WRAP = 0xffffffffL;

  final long[] starts = new long[Long.SIZE];
  final int[] lengths = new int[Long.SIZE];
  final int[] firstLanes = new int[Long.SIZE];
  int count;

  /**
   * Finds the runs of lanes whose offsets are a bias plus their word of a row. Lanes outside the
   * allocation are left out, and of neighbours with one offset only the last is kept.
   *
   * @param wrap the bits of an offset that count
   */
  void gather(int[] words, int row, long lanes, long bias, long wrap, int bytes, long size) {
    int last = -1;
    long end = -1;
    int nextLane = -1;
    for (long rest = lanes; rest != 0; rest &= rest - 1) {
      int lane = Long.numberOfTrailingZeros(rest);
      long offset = (bias + Integer.toUnsignedLong(words[row + lane])) & wrap;
      if ((offset | (size - bytes - offset)) < 0) {
        continue;
      }
      if (offset == end && lane == nextLane) {
        lengths[last] += bytes;
      } else if (offset + bytes == end && lengths[last] == bytes) {
        firstLanes[last] = lane;
      } else {
        last++;
        starts[last] = offset;
        lengths[last] = bytes;
        firstLanes[last] = lane;
      }
      end = offset + bytes;
      nextLane = lane + 1;
    }
    count = last + 1;
  }

  void single(long start, int length, int firstLane) {
    starts[0] = start;
    lengths[0] = length;
    firstLanes[0] = firstLane;
    count = Math.min(1, length);
  }

  /** The locks of their pages, in an allocation at this address. */
  long stripes(long address) {
    long stripes = 0;
    for (int run = 0; run < count; run++) {
      stripes |= Stripes.of(address + starts[run], lengths[run]);
    }
    return stripes;
  }

  /** The channels of their lanes' addresses. */
  long channels(long address, int bytes) {
    long channels = 0;
    for (int run = 0; run < count; run++) {
      for (int offset = 0; offset < lengths[run]; offset += Math.min(bytes, 4)) {
        channels |= Releases.channelOf(address + starts[run] + offset);
      }
    }
    return channels;
  }
}
