package org.wavemu.emulator.compile;

import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Compiles hot blocks in the background, the busiest first. Blocks that have gone idle wait. */
final class CompilerThread {
  private static final Duration IDLE = Duration.ofSeconds(1);
  private static final Executor THREAD =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().daemon().name("wavemu-compiler").factory());
  private static final Map<Candidate, Activity> WAITING = new LinkedHashMap<>();

  private CompilerThread() {}

  /** A block's count when it was last looked at, how much that had risen, and when it last did. */
  private record Activity(int runs, int rise, long lastRisen) {
    Activity then(int newRuns, long now) {
      return new Activity(newRuns, newRuns - runs, newRuns == runs ? lastRisen : now);
    }
  }

  static synchronized void enqueue(Candidate candidate) {
    WAITING.put(candidate, new Activity(0, 0, System.nanoTime()));
    THREAD.execute(() -> busiest().ifPresent(Candidate::compile));
  }

  private static synchronized Optional<Candidate> busiest() {
    long now = System.nanoTime();
    WAITING.replaceAll((candidate, activity) -> activity.then(candidate.runs(), now));
    WAITING.forEach((candidate, activity) -> {
      if (now - activity.lastRisen() > IDLE.toNanos()) {
        candidate.coolDown();
      }
    });
    WAITING.values().removeIf(activity -> now - activity.lastRisen() > IDLE.toNanos());
    var busiest =
        WAITING.entrySet().stream()
            .max(
                Map.Entry.comparingByValue(
                    Comparator.comparingInt(Activity::rise).thenComparingInt(Activity::runs)))
            .map(Map.Entry::getKey);
    busiest.ifPresent(WAITING::remove);
    return busiest;
  }
}
