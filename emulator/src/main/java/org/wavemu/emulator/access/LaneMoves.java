package org.wavemu.emulator.access;

import org.wavemu.memory.Words;

/**
 * Moves up to a dword for each of some lanes, one lane at a time. A lane's byte offset is {@code
 * start} plus how far its word of the offsets is above {@code lowest}, and is aligned and in
 * bounds.
 */
final class LaneMoves {
  private LaneMoves() {}

  static void load(
      long lanes,
      int[] frame,
      int offsets,
      int lowest,
      int[] words,
      long start,
      int bytes,
      int row) {
    int kept = -1 >>> (32 - 8 * bytes);
    for (; lanes != 0; lanes &= lanes - 1) {
      int lane = Long.numberOfTrailingZeros(lanes);
      long offset = start + (frame[offsets + lane] - lowest);
      frame[row + lane] = (words[(int) (offset >> 2)] >>> (8 * (int) offset)) & kept;
    }
  }

  static void store(
      long lanes, int[] frame, int offsets, int lowest, int[] words, int start, int row) {
    for (; lanes != 0; lanes &= lanes - 1) {
      int lane = Long.numberOfTrailingZeros(lanes);
      words[start + ((frame[offsets + lane] - lowest) >> 2)] = frame[row + lane];
    }
  }

  /** All of a lane's dwords go before the next lane's, in case they overlap. */
  static void store(
      long lanes,
      int[] frame,
      int offsets,
      int lowest,
      int[] words,
      int start,
      int stride,
      int[] rows) {
    for (; lanes != 0; lanes &= lanes - 1) {
      int lane = Long.numberOfTrailingZeros(lanes);
      int index = start + ((frame[offsets + lane] - lowest) >> 2);
      // Written out, as a loop of so few rounds costs more to set up than to run.
      words[index] = frame[rows[0] + lane];
      words[index + stride] = frame[rows[1] + lane];
      if (rows.length > 2) {
        words[index + 2 * stride] = frame[rows[2] + lane];
      }
      if (rows.length > 3) {
        words[index + 3 * stride] = frame[rows[3] + lane];
      }
    }
  }

  /** Neighbouring lanes mostly fill a word together, and a whole word needs no atomic update. */
  static void storeParts(
      long lanes,
      int[] frame,
      int offsets,
      int lowest,
      int[] words,
      long start,
      int bytes,
      int row) {
    int part = -1 >>> (32 - 8 * bytes);
    int index = -1;
    int mask = 0;
    int bits = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
      int lane = Long.numberOfTrailingZeros(lanes);
      long offset = start + (frame[offsets + lane] - lowest);
      if (index != offset >> 2) {
        Words.merge(words, index, mask, bits);
        index = (int) (offset >> 2);
        mask = 0;
      }
      int shift = 8 * (int) offset;
      mask |= part << shift;
      bits = (bits & ~(part << shift)) | (frame[row + lane] & part) << shift;
    }
    Words.merge(words, index, mask, bits);
  }
}
