package org.wavemu.emulator.access;

import java.util.Arrays;

/** Takes every path of the vector code for accesses, so that the JIT compiles it whole. */
public final class Rehearsal implements Runnable {
  private static final int OFFSETS = 0;
  private static final int HIGH_WORDS = 64;
  private static final int DATA = 128;
  private static final int RESULT = 192;
  private static final int SHAPES = 7;

  private final int[] frame = new int[RESULT + Survey.RESULTS];
  private final int[] words = new int[1024];
  private final Survey.Bound[] surveys = new Survey.Bound[4];
  private int round;

  public Rehearsal() {
    Arrays.setAll(
        surveys,
        i ->
            new Survey.Bound(
                i == 0 ? 64 : 32,
                i == 1,
                OFFSETS,
                i % 2 == 0 ? HIGH_WORDS : Addresses.ABSENT,
                0,
                0,
                RESULT,
                true));
  }

  @Override
  public void run() {
    for (int end = round + 2 * SHAPES * surveys.length; round < end; round++) {
      Survey.Bound survey = surveys[round % surveys.length];
      for (int lane = 0; lane < 64; lane++) {
        frame[OFFSETS + lane] = offset(lane);
        frame[HIGH_WORDS + lane] = round % 11 == 0 ? lane : 0;
      }
      VectorSurvey.follows(frame, OFFSETS, 0, round % 3 == 0);
      VectorSurvey.measure(frame, survey, round % 5 == 0 ? 6 : -1L >>> (64 - survey.count()));
      VectorMoves.gather(words, 0, frame, OFFSETS, DATA, RESULT, -1);
      VectorMoves.loadRow(words, 0, frame, DATA);
      VectorMoves.loadRuns(words, 0, frame, OFFSETS, DATA);
      VectorMoves.loadRepeats(words, 0, frame, OFFSETS, DATA);
      VectorMoves.storeRuns(words, 0, frame, OFFSETS, DATA);
    }
  }

  private int offset(int lane) {
    return switch (round % SHAPES) {
      case 0 -> 4 * lane;
      case 1 -> 0;
      case 2 -> 4 * (lane % VectorMoves.WIDTH);
      case 3 -> 4 * (lane / VectorMoves.WIDTH);
      case 4 -> 4 * lane + (lane == 1 ? 1 : 0);
      case 5 -> lane == 1 ? 4 : 0;
      default -> 12 * lane;
    };
  }
}
