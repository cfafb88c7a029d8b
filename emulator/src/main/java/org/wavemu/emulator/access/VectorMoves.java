package org.wavemu.emulator.access;

import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.UMIN;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Moves one dword for each of 32 lanes by host vectors, in the shapes that a {@link Survey} finds.
 * The range is known to be in bounds. Loads fill inactive lanes too, which is harmless.
 *
 * <p>In the regular shapes, a lane's word is at {@code base} plus a quarter of its offset.
 */
final class VectorMoves {
  static final VectorSpecies<Integer> SPECIES = IntVector.SPECIES_PREFERRED;
  static final int WIDTH = SPECIES.length();

  private VectorMoves() {}

  static void loadRow(int[] words, int index, int[] frame, int row) {
    for (int lane = 0; lane < 32; lane += WIDTH) {
      IntVector.fromArray(SPECIES, words, index + lane).intoArray(frame, row + lane);
    }
  }

  static void loadRuns(int[] words, int base, int[] frame, int offsets, int row) {
    for (int lane = 0; lane < 32; lane += WIDTH) {
      IntVector.fromArray(SPECIES, words, base + (frame[offsets + lane] >> 2))
          .intoArray(frame, row + lane);
    }
  }

  static void loadRepeats(int[] words, int base, int[] frame, int offsets, int row) {
    for (int lane = 0; lane < 32; lane += WIDTH) {
      IntVector.broadcast(SPECIES, words[base + (frame[offsets + lane] >> 2)])
          .intoArray(frame, row + lane);
    }
  }

  static void storeRuns(int[] words, int base, int[] frame, int offsets, int row) {
    for (int lane = 0; lane < 32; lane += WIDTH) {
      IntVector.fromArray(SPECIES, frame, row + lane)
          .intoArray(words, base + (frame[offsets + lane] >> 2));
    }
  }

  /**
   * Loads from scattered offsets. Those of inactive lanes are drawn into the range.
   *
   * @param start the byte offset that the survey's lowest offset stands for
   * @param kept the mask of the bits that the load gives
   */
  static void gather(
      int[] words, long start, int[] frame, int offsets, int row, int survey, int kept) {
    int lowest = frame[survey + Survey.LOWEST];
    int span = frame[survey + Survey.SPAN];
    for (int lane = 0; lane < 32; lane += WIDTH) {
      IntVector offset =
          IntVector.fromArray(SPECIES, frame, offsets + lane)
              .sub(lowest)
              .lanewise(UMIN, span)
              .add((int) start & 3);
      offset.lanewise(LSHR, 2).intoArray(frame, row + lane);
      IntVector.fromArray(SPECIES, words, (int) (start >> 2), frame, row + lane)
          .lanewise(LSHR, offset.lanewise(LSHL, 3))
          .and(kept)
          .intoArray(frame, row + lane);
    }
  }
}
