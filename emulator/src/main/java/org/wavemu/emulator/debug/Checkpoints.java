package org.wavemu.emulator.debug;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.wavemu.emulator.step.Timeline;
import org.wavemu.memory.AddressSpace;
import org.wavemu.memory.Allocation;

/**
 * Copies of memory from between work-groups, from which a timeline is run again to go back. They
 * are taken often enough that this is quick, and seldom enough that copying is a small part of a
 * run.
 */
final class Checkpoints {
  private static final long SHORTEST_INTERVAL_NANOS = 10_000_000;

  /** About three times what a copy takes. */
  private static final double INTERVAL_NANOS_PER_BYTE = 0.75;

  private static final long MOST_BYTES = 256L << 20;
  private static final int MOST_KEPT = 256;

  private final Timeline timeline;
  private final AddressSpace memory;
  private final NavigableMap<Long, Checkpoint> byTime = new TreeMap<>();
  private long nextDue = System.nanoTime();
  private long interval = SHORTEST_INTERVAL_NANOS;

  private record Checkpoint(Timeline.Position position, Map<Long, int[]> contents) {}

  Checkpoints(Timeline timeline, AddressSpace memory) {
    this.timeline = timeline;
    this.memory = memory;
    timeline.betweenGroups(this::consider);
  }

  /** The time of the last checkpoint that is not after a time. */
  long before(long time) {
    return Objects.requireNonNullElse(byTime.floorKey(time), 0L);
  }

  /** Takes the timeline to that checkpoint. */
  void restore(long time) {
    Checkpoint checkpoint = Objects.requireNonNull(byTime.get(before(time)));
    timeline.moveTo(checkpoint.position());
    for (Allocation allocation : memory.allocations()) {
      int[] saved = Objects.requireNonNull(checkpoint.contents().get(allocation.address()));
      System.arraycopy(saved, 0, allocation.words(), 0, saved.length);
    }
    nextDue = System.nanoTime() + interval;
  }

  private void consider(Timeline.Position position) {
    if (System.nanoTime() - nextDue < 0) {
      return;
    }
    Checkpoint last = byTime.get(before(position.time()));
    Map<Long, int[]> contents = new HashMap<>();
    long bytes = 1;
    for (Allocation allocation : memory.allocations()) {
      int[] earlier = last == null ? null : last.contents().get(allocation.address());
      contents.put(
          allocation.address(),
          earlier != null && Arrays.equals(earlier, allocation.words())
              ? earlier
              : allocation.words().clone());
      bytes += allocation.size();
    }
    byTime.put(position.time(), new Checkpoint(position, contents));
    thin(position.time(), Math.clamp(MOST_BYTES / bytes, 2, MOST_KEPT));
    interval = Math.max(SHORTEST_INTERVAL_NANOS, (long) (INTERVAL_NANOS_PER_BYTE * bytes));
    nextDue = System.nanoTime() + interval;
  }

  /** Drops those furthest from now, but never the first. */
  private void thin(long now, int most) {
    while (byTime.size() > most) {
      long earliest = Objects.requireNonNull(byTime.higherKey(0L));
      byTime.remove(now - earliest > byTime.lastKey() - now ? earliest : byTime.lastKey());
    }
  }
}
