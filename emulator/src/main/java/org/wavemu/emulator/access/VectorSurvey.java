package org.wavemu.emulator.access;

import static jdk.incubator.vector.VectorOperators.XOR;
import static org.wavemu.emulator.access.VectorMoves.SPECIES;
import static org.wavemu.emulator.access.VectorMoves.WIDTH;

import java.util.stream.IntStream;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/** A {@link Survey} by host vectors, which also tells the regular shapes. */
final class VectorSurvey {
  private static final int[] ROW = IntStream.range(0, 32).map(lane -> 4 * lane).toArray();

  /** Each lane's bit of a mask is the sign after a shift left by this. */
  private static final int[] TO_SIGN = IntStream.range(0, 32).map(lane -> 31 - lane).toArray();

  private VectorSurvey() {}

  /** Whether 32 lanes hold {@code first} and go on in steps of a dword, or else all hold it. */
  static boolean follows(int[] frame, int row, int first, boolean rises) {
    IntVector start = IntVector.broadcast(SPECIES, first);
    IntVector rising = IntVector.broadcast(SPECIES, rises ? -1 : 0);
    IntVector differing = IntVector.zero(SPECIES);
    for (int lane = 0; lane < 32; lane += WIDTH) {
      IntVector expected = IntVector.fromArray(SPECIES, ROW, lane).and(rising).add(start);
      differing =
          differing.or(IntVector.fromArray(SPECIES, frame, row + lane).lanewise(XOR, expected));
    }
    return differing.eq(0).allTrue();
  }

  /** Surveys any offsets. */
  static void measure(int[] frame, Survey.Bound survey, long lanes) {
    int offsets = survey.offsets();
    int first = Long.numberOfTrailingZeros(lanes);
    int reference = frame[offsets + first];
    IntVector least = IntVector.zero(SPECIES);
    IntVector most = least;
    IntVector differing = least;
    IntVector unlikeRuns = least;
    IntVector unlikeRepeats = least;
    for (int lane = 0; lane < survey.count(); lane += WIDTH) {
      IntVector row = IntVector.fromArray(SPECIES, frame, offsets + lane);
      IntVector active =
          IntVector.broadcast(SPECIES, (int) (lanes >>> lane))
              .lanewise(VectorOperators.LSHL, IntVector.fromArray(SPECIES, TO_SIGN, 0))
              .lanewise(VectorOperators.ASHR, 31);
      IntVector distance = row.sub(reference).and(active);
      least = least.min(distance);
      most = most.max(distance);
      differing = differing.or(distance);
      IntVector steps = row.sub(frame[offsets + lane]);
      unlikeRuns = unlikeRuns.or(steps.lanewise(XOR, IntVector.fromArray(SPECIES, ROW, 0)));
      unlikeRepeats = unlikeRepeats.or(steps);
    }
    boolean all = Long.bitCount(lanes) == survey.count();
    int shape =
        all && unlikeRuns.eq(0).allTrue()
            ? Survey.RUNS
            : all && unlikeRepeats.eq(0).allTrue() ? Survey.REPEATS : Survey.SCATTERED;
    survey.report(
        frame,
        shareHighWord(frame, survey, lanes) ? shape : Survey.NO_RANGE,
        first,
        least.reduceLanes(VectorOperators.MIN),
        most.reduceLanes(VectorOperators.MAX),
        differing.and(3).eq(0).allTrue() ? 0 : differing.reduceLanes(VectorOperators.OR));
  }

  private static boolean shareHighWord(int[] frame, Survey.Bound survey, long lanes) {
    if (survey.highWords() == Addresses.ABSENT) {
      return true;
    }
    int first = survey.highWord(frame, Long.numberOfTrailingZeros(lanes));
    long equal = 0;
    for (int lane = 0; lane < survey.count(); lane += WIDTH) {
      equal |=
          IntVector.fromArray(SPECIES, frame, survey.highWords() + lane).eq(first).toLong() << lane;
    }
    return (lanes & ~equal) == 0;
  }
}
