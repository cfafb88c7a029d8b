package org.wavemu.emulator.compile;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/**
 * Exercises Vector API code until the JIT has compiled it. Before that its vectors live on the
 * heap, and it is far slower than the interpreter. So it is ready when it allocates nothing.
 */
final class WarmUp {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** About what takes code past the JIT's thresholds. After that it is a matter of waiting. */
  static final int EAGER_POLLS = 8;

  private static final int EXERCISES_IN_EAGER_POLL = 8;

  /** A host that lacks an instruction boxes its vectors for good. */
  private static final int MOST_POLLS = 5000;

  private final Runnable exercise;
  private int polls;
  private boolean warm;

  /** Each run of {@code exercise} takes every path of the code, and allocates nothing itself. */
  WarmUp(Runnable exercise) {
    this.exercise = exercise;
  }

  /** Exercises the code some more, and tells whether there is no point in going on. */
  boolean poll() {
    if (warm || polls == MOST_POLLS) {
      return true;
    }
    int exercises = polls++ < EAGER_POLLS ? EXERCISES_IN_EAGER_POLL : 1;
    long before = THREADS.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < exercises; i++) {
      exercise.run();
    }
    warm = THREADS.getCurrentThreadAllocatedBytes() == before;
    return warm;
  }

  boolean isWarm() {
    return warm;
  }
}
