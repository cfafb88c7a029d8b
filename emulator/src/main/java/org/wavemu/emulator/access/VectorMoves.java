package org.wavemu.emulator.access;

import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.UMIN;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Moves one dword for each of 32 lanes by host vectors, in the shapes that a {@link Survey} finds.
 * The range is known to be in bounds. Loads fill inactive lanes too, which is harmless.
 */
final class VectorMoves {
  static final VectorSpecies<Integer> SPECIES = IntVector.SPECIES_PREFERRED;
  static final int WIDTH = SPECIES.length();

  private VectorMoves() {}

  /**
   * Loads a row.
   *
   * @param offsets the place of the lanes' offsets, of which {@code lowest} is at word {@code
   *     start}
   */
  static void load(
      int shape, int[] frame, int offsets, int lowest, int[] words, int start, int row) {
    switch (shape) {
      case Survey.ROW -> copy(words, start + ((frame[offsets] - lowest) >> 2), frame, row);
      case Survey.SAME -> fill(words[start], frame, row);
      case Survey.RUNS -> {
        for (int lane = 0; lane < 32; lane += WIDTH) {
          int index = start + ((frame[offsets + lane] - lowest) >> 2);
          IntVector.fromArray(SPECIES, words, index).intoArray(frame, row + lane);
        }
      }
      default -> {
        for (int lane = 0; lane < 32; lane += WIDTH) {
          int index = start + ((frame[offsets + lane] - lowest) >> 2);
          IntVector.broadcast(SPECIES, words[index]).intoArray(frame, row + lane);
        }
      }
    }
  }

  /**
   * Loads a row from scattered offsets. Those of inactive lanes are drawn into the range.
   *
   * @param start the byte offset that {@code lowest} stands for
   */
  static void gather(
      int[] frame, int offsets, int lowest, int span, int[] words, long start, int bytes, int row) {
    for (int lane = 0; lane < 32; lane += WIDTH) {
      IntVector offset =
          IntVector.fromArray(SPECIES, frame, offsets + lane)
              .sub(lowest)
              .lanewise(UMIN, span)
              .add((int) start & 3);
      offset.lanewise(LSHR, 2).intoArray(frame, row + lane);
      IntVector.fromArray(SPECIES, words, (int) (start >> 2), frame, row + lane)
          .lanewise(LSHR, offset.lanewise(LSHL, 3))
          .and(-1 >>> (32 - 8 * bytes))
          .intoArray(frame, row + lane);
    }
  }

  /** Stores a row of active lanes, whose shape is {@link Survey#ROW} or {@link Survey#RUNS}. */
  static void store(int[] frame, int offsets, int lowest, int[] words, int start, int row) {
    for (int lane = 0; lane < 32; lane += WIDTH) {
      int index = start + ((frame[offsets + lane] - lowest) >> 2);
      IntVector.fromArray(SPECIES, frame, row + lane).intoArray(words, index);
    }
  }

  private static void copy(int[] from, int start, int[] frame, int row) {
    for (int lane = 0; lane < 32; lane += WIDTH) {
      IntVector.fromArray(SPECIES, from, start + lane).intoArray(frame, row + lane);
    }
  }

  private static void fill(int value, int[] frame, int row) {
    for (int lane = 0; lane < 32; lane += WIDTH) {
      IntVector.broadcast(SPECIES, value).intoArray(frame, row + lane);
    }
  }
}
