package org.wavemu.emulator.access;

import org.wavemu.emulator.lanes.Effect;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/**
 * Finds the range and the shape of a row of offsets, so that an access needs one check of bounds
 * for all its lanes. Accesses that differ only in their base share a survey.
 *
 * <p>Its inputs are the offsets' low and high words and the two words of the lane mask. Its results
 * lie side by side, at the distances named here.
 *
 * @param wraps whether addresses wrap at 32 bits, as in LDS
 */
record Survey(int count, boolean hasHighWords, boolean wraps) implements Effect {
  static final int SHAPE = 0;
  static final int LOWEST = 1;
  static final int HIGH_WORD = 2;

  /** The highest offset less the lowest. */
  static final int SPAN = 3;

  /** The low two bits in which the offsets differ. */
  static final int ODD_BITS = 4;

  static final int RESULTS = 5;

  /** No lane takes part, or the lanes are too far apart for one range. */
  static final int NO_RANGE = 0;

  static final int SCATTERED = 1;

  // In the shapes below, inactive lanes conform too, and are within the range.

  /** Each lane is a dword past the one before. */
  static final int ROW = 2;

  /** Each host vector of lanes is a {@link #ROW}. */
  static final int RUNS = 3;

  /** The lanes of each host vector are all the same. */
  static final int REPEATS = 4;

  @Override
  public Step bind(int[] inputs, int[] results) {
    int highWords = hasHighWords ? inputs[1] : Addresses.ABSENT;
    return new Bound(count, wraps, inputs[0], highWords, inputs[2], inputs[3], results[0], false);
  }

  record Bound(
      int count,
      boolean wraps,
      int offsets,
      int highWords,
      int lanesLow,
      int lanesHigh,
      int result,
      boolean vectors)
      implements Step {
    @Override
    public Step withVectors() {
      return new Bound(count, wraps, offsets, highWords, lanesLow, lanesHigh, result, true);
    }

    @Override
    public void run(Wave wave) {
      long lanes = wave.pair(lanesLow, lanesHigh) & (-1L >>> (64 - count));
      if (lanes == 0) {
        wave.frame()[result + SHAPE] = NO_RANGE;
      } else if (vectors) {
        byVectors(wave.frame(), lanes);
      } else {
        laneByLane(wave.frame(), lanes);
      }
    }

    /** The ends of the row tell which of the two commonest shapes is worth a test. */
    private void byVectors(int[] frame, long lanes) {
      int span = frame[offsets + count - 1] - frame[offsets];
      boolean regular =
          (span == 0 || span == 4 * (count - 1)) && follows(frame, offsets, span != 0);
      if (regular && (highWords == Addresses.ABSENT || follows(frame, highWords, false))) {
        report(frame, span == 0 ? REPEATS : ROW, 0, 0, span, 0);
      } else {
        VectorSurvey.measure(frame, this, lanes);
      }
    }

    private boolean follows(int[] frame, int row, boolean rises) {
      return VectorSurvey.follows(frame, row, frame[row], rises)
          && (count == 32
              || VectorSurvey.follows(frame, row + 32, frame[row] + (rises ? 4 * 32 : 0), rises));
    }

    private void laneByLane(int[] frame, long lanes) {
      int first = Long.numberOfTrailingZeros(lanes);
      int least = 0;
      int most = 0;
      int differing = 0;
      int differingHigh = 0;
      for (long rest = lanes; rest != 0; rest &= rest - 1) {
        int lane = Long.numberOfTrailingZeros(rest);
        int distance = frame[offsets + lane] - frame[offsets + first];
        least = Math.min(least, distance);
        most = Math.max(most, distance);
        differing |= distance;
        differingHigh |= highWord(frame, lane) ^ highWord(frame, first);
      }
      report(frame, differingHigh == 0 ? SCATTERED : NO_RANGE, first, least, most, differing);
    }

    /** Writes the results, given the distances of the offsets from that of one lane. */
    void report(int[] frame, int shape, int lane, int least, int most, int differing) {
      long offset = Integer.toUnsignedLong(frame[offsets + lane]);
      long carries = wraps ? 0 : ((offset + least) | (offset + most)) >> 32;
      // Moves by vectors take the offsets as signed.
      boolean changesSign = (int) offset + least > (int) offset + most;
      // The span must stay positive with an odd start added to it.
      long excess = ((long) most - least + 3) >> 31;
      frame[result + SHAPE] = (carries | excess) == 0 && !changesSign ? shape : NO_RANGE;
      frame[result + LOWEST] = (int) offset + least;
      frame[result + HIGH_WORD] = highWord(frame, lane);
      frame[result + SPAN] = most - least;
      frame[result + ODD_BITS] = differing & 3;
    }

    int highWord(int[] frame, int lane) {
      return highWords == Addresses.ABSENT ? 0 : frame[highWords + lane];
    }
  }
}
