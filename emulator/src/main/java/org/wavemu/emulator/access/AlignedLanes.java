package org.wavemu.emulator.access;

import org.wavemu.memory.Allocation;
import org.wavemu.memory.Words;

/**
 * Moves the data of lanes that are aligned and inside one allocation, where a lane's byte offset is
 * {@code bias} plus its word of the offsets. Each method stops at the first lane that is not, and
 * gives the lanes that it has left.
 */
final class AlignedLanes {
  private AlignedLanes() {}

  static long load(
      int[] frame, Addresses addresses, long lanes, Allocation from, long bias, int[] results) {
    int[] words = from.words();
    int offsets = addresses.offsets();
    long last = addresses.lastOffsetIn(from);
    int misaligned = Math.min(4, addresses.bytes()) - 1;
    int kept = -1 >>> (24 - 8 * misaligned);
    int first = results[0];
    for (; lanes != 0; lanes &= lanes - 1) {
      int lane = Long.numberOfTrailingZeros(lanes);
      long offset = bias + Integer.toUnsignedLong(frame[offsets + lane]);
      if ((offset | (last - offset)) < 0 || (offset & misaligned) != 0) {
        break;
      }
      int index = (int) (offset >> 2);
      frame[first + lane] = (words[index] >>> (8 * (int) offset)) & kept;
      if (results.length > 1) {
        copyRest(words, index, from.stride(), frame, results, lane);
      }
    }
    return lanes;
  }

  /** Written out, as a loop of so few rounds costs more to set up than to run. */
  private static void copyRest(
      int[] words, int index, int stride, int[] frame, int[] results, int lane) {
    frame[results[1] + lane] = words[index + stride];
    if (results.length > 2) {
      frame[results[2] + lane] = words[index + 2 * stride];
    }
    if (results.length > 3) {
      frame[results[3] + lane] = words[index + 3 * stride];
    }
    for (int dword = 4; dword < results.length; dword++) {
      frame[results[dword] + lane] = words[index + dword * stride];
    }
  }

  static long store(
      int[] frame, Addresses addresses, long lanes, Allocation to, long bias, int[] data) {
    if (addresses.bytes() < 4) {
      return storeParts(frame, addresses, lanes, to, bias, data[0]);
    }
    int[] words = to.words();
    int offsets = addresses.offsets();
    long last = addresses.lastOffsetIn(to);
    int first = data[0];
    for (; lanes != 0; lanes &= lanes - 1) {
      int lane = Long.numberOfTrailingZeros(lanes);
      long offset = bias + Integer.toUnsignedLong(frame[offsets + lane]);
      if ((offset | (last - offset)) < 0 || (offset & 3) != 0) {
        break;
      }
      int index = (int) (offset >> 2);
      words[index] = frame[first + lane];
      for (int dword = 1; dword < data.length; dword++) {
        words[index + dword * to.stride()] = frame[data[dword] + lane];
      }
    }
    return lanes;
  }

  /** Neighbouring lanes mostly fill a word together, and a whole word needs no atomic update. */
  private static long storeParts(
      int[] frame, Addresses addresses, long lanes, Allocation to, long bias, int data) {
    int offsets = addresses.offsets();
    long last = addresses.lastOffsetIn(to);
    int part = addresses.bytes() == 1 ? 0xff : 0xffff;
    int index = -1;
    int mask = 0;
    int bits = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
      int lane = Long.numberOfTrailingZeros(lanes);
      long offset = bias + Integer.toUnsignedLong(frame[offsets + lane]);
      if ((offset | (last - offset)) < 0 || (offset & (addresses.bytes() - 1)) != 0) {
        break;
      }
      if (index != offset >> 2) {
        Words.merge(to.words(), index, mask, bits);
        index = (int) (offset >> 2);
        mask = 0;
      }
      int shift = 8 * (int) offset;
      mask |= part << shift;
      bits = (bits & ~(part << shift)) | (frame[data + lane] & part) << shift;
    }
    Words.merge(to.words(), index, mask, bits);
    return lanes;
  }
}
