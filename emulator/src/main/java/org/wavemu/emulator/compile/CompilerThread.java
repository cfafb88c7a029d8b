package org.wavemu.emulator.compile;

import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * Compiles hot blocks in the background, the busiest first. Blocks that have gone idle drop out.
 */
public final class CompilerThread {
  private static final Duration IDLE = Duration.ofSeconds(1);
  private static final Duration PAUSE = Duration.ofMillis(1);

  /** Enough to keep the JIT busy, and few enough that it does the hottest first. */
  private static final int MOST_WARMING = 3;

  private static final Map<Candidate, Activity> WAITING = new LinkedHashMap<>();
  private static final Thread THREAD =
      Thread.ofPlatform().daemon().name("wavemu-compiler").unstarted(CompilerThread::work);

  private static volatile boolean busy;

  private CompilerThread() {}

  /** A block's count when it was last looked at, how much that had risen, and when it last did. */
  private record Activity(int runs, int rise, long lastRisen) {
    Activity then(int newRuns, long now) {
      return new Activity(newRuns, newRuns - runs, newRuns == runs ? lastRisen : now);
    }

    boolean isIdle(long now) {
      return now - lastRisen > IDLE.toNanos();
    }
  }

  /** Gets ready ahead of a large launch, since loading the Vector API takes a while. */
  public static synchronized void start() {
    if (THREAD.getState() == Thread.State.NEW) {
      THREAD.start();
    }
  }

  /** Whether hot blocks are waiting for their code. */
  public static boolean isBusy() {
    return busy;
  }

  static synchronized void enqueue(Candidate candidate) {
    WAITING.put(candidate, new Activity(0, 0, System.nanoTime()));
    busy = true;
    start();
    LockSupport.unpark(THREAD);
  }

  private static void work() {

    Map<Candidate, Compilation> warming = new LinkedHashMap<>();
    while (true) {
      Optional<Candidate> next = warming.size() < MOST_WARMING ? busiest() : Optional.empty();
      next.ifPresent(candidate -> warming.put(candidate, candidate.compile()));
      boolean rehearsed = Compilation.rehearse();
      warming.entrySet().removeIf(job -> installIfSettled(job.getKey(), job.getValue()));
      busy = !warming.isEmpty() || next.isPresent();
      if (next.isEmpty()) {
        LockSupport.parkNanos((rehearsed && warming.isEmpty() ? IDLE : PAUSE).toNanos());
      }
    }
  }

  private static boolean installIfSettled(Candidate candidate, Compilation compilation) {
    boolean settled = compilation.poll();
    if (settled) {
      candidate.install(compilation.block(WarmUp::isWarm));
    }
    return settled;
  }

  private static synchronized Optional<Candidate> busiest() {
    long now = System.nanoTime();
    WAITING.replaceAll((candidate, activity) -> activity.then(candidate.runs(), now));
    WAITING.forEach((candidate, activity) -> {
      if (activity.isIdle(now)) {
        candidate.coolDown();
      }
    });
    WAITING.values().removeIf(activity -> activity.isIdle(now));
    Optional<Candidate> busiest =
        WAITING.entrySet().stream()
            .max(
                Map.Entry.comparingByValue(
                    Comparator.comparingInt(Activity::rise).thenComparingInt(Activity::runs)))
            .map(Map.Entry::getKey);
    busiest.ifPresent(WAITING::remove);
    return busiest;
  }
}
