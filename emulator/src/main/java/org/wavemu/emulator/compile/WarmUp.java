package org.wavemu.emulator.compile;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/**
 * Exercises Vector API code until the JIT has compiled it. Before that its vectors live on the
 * heap, and it is far slower than the interpreter. So it is ready when it allocates nothing.
 */
final class WarmUp {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** A host that lacks an instruction boxes its vectors for good, but a busy one is only slow. */
  private static final int MOST_POLLS = 20_000;

  private final Runnable exercise;
  private int polls;
  private boolean warm;

  /** Each run of {@code exercise} takes every path of the code, and allocates nothing itself. */
  WarmUp(Runnable exercise) {
    this.exercise = exercise;
  }

  /** Exercises the code some more, and tells whether there is no point in going on. */
  boolean poll() {
    if (isSettled()) {
      return true;
    }
    polls++;
    long before = THREADS.getCurrentThreadAllocatedBytes();
    exercise.run();
    warm = THREADS.getCurrentThreadAllocatedBytes() == before;
    return warm;
  }

  boolean isSettled() {
    return warm || polls == MOST_POLLS;
  }

  boolean isWarm() {
    return warm;
  }
}
