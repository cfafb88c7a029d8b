package org.wavemu.emulator.compile;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Exercises Vector API code until the JIT has compiled it. Before that its vectors live on the
 * heap, and it is far slower than the plain code that it is to replace.
 *
 * @param exercise takes every path of the new code, and counts toward the JIT's thresholds
 */
record WarmUp(Runnable exercise, Runnable candidate, Runnable incumbent) {
  private static final Duration PAUSE = Duration.ofMillis(1);
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final int ROUNDS_BETWEEN_PAUSES = 8;
  private static final int RUNS_TIMED = 4;

  /** Exercises each until its candidate is the faster, and gives those for which it never was. */
  static List<WarmUp> failuresAmong(List<WarmUp> warmUps) {
    List<WarmUp> cold = new ArrayList<>(warmUps);
    long start = System.nanoTime();
    while (true) {
      cold.removeIf(WarmUp::round);
      if (cold.isEmpty() || System.nanoTime() - start > PATIENCE.toNanos()) {
        return cold;
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }

  private boolean round() {
    for (int i = 0; i < ROUNDS_BETWEEN_PAUSES; i++) {
      exercise.run();
    }
    return fastest(candidate) < fastest(incumbent);
  }

  /** The best of a few timings, since the thread may be descheduled in any one. */
  private static long fastest(Runnable code) {
    long best = Long.MAX_VALUE;
    for (int attempt = 0; attempt < 2; attempt++) {
      long start = System.nanoTime();
      for (int i = 0; i < RUNS_TIMED; i++) {
        code.run();
      }
      best = Math.min(best, System.nanoTime() - start);
    }
    return best;
  }
}
