package org.wavemu.emulator.timing.trace;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.wave.Code;

/** A launch while it runs. Its groups report here from all host threads. */
final class Recording {
  /** Beyond this many, groups are taken to spread evenly over the units. */
  private static final int MOST_GROUPS_DEALT = 1 << 20;

  final Gpu gpu;
  final Placement placement;
  final Census census;
  final long resident;
  private final List<long[]> candidates;
  private final Long2ObjectOpenHashMap<List<WaveTrace>> sample = new Long2ObjectOpenHashMap<>();
  private final int entriesPerWave;
  private final long[] loads;
  private long totalLoad;
  private volatile boolean spins;

  Recording(Gpu gpu, Placement placement, int entries, int touches) {
    this.gpu = gpu;
    this.placement = placement;
    this.census = new Census(touches);
    this.resident = (long) placement.units() * placement.residentGroups();
    this.candidates = placement.candidates();
    for (long[] groups : candidates) {
      for (long group : groups) {
        sample.put(group, new ArrayList<>());
      }
    }
    this.entriesPerWave = Math.max(1, entries / (sample.size() * placement.wavesPerGroup()));
    this.loads = new long[placement.groups() <= MOST_GROUPS_DEALT ? (int) placement.groups() : 0];
  }

  /** An empty trace for each wave if the group is in the sample, and otherwise none. */
  List<WaveTrace> begin(long group, int waves) {
    List<WaveTrace> traces = sample.get(group);
    if (traces == null) {
      return List.of();
    }
    for (int i = 0; i < waves; i++) {
      traces.add(new WaveTrace(entriesPerWave));
    }
    return traces;
  }

  synchronized void end(long group, long instructions) {
    totalLoad += instructions;
    if (loads.length > 0) {
      loads[(int) group] = instructions;
    }
  }

  /**
   * Notes that some wave spins on memory. Only sampled groups' loads are then free of such laps.
   */
  void noteSpin() {
    spins = true;
  }

  /** Keeps the candidate whose load is most like the busiest unit's. */
  synchronized LaunchTrace finish(Code code, List<TracedBlock> blocks) {
    census.finish();
    double busiest = busiestLoad();
    double wanted = busiest * placement.replayedGroups() / placement.groupsPerUnit();
    List<List<WaveTrace>> chosen =
        candidates.stream()
            .map(groups -> Arrays.stream(groups).mapToObj(sample::get).toList())
            .min(Comparator.comparingDouble(groups -> Math.abs(loadOf(groups) - wanted)))
            .orElseThrow();
    return new LaunchTrace(code, blocks, placement, chosen, busiest, loadOf(chosen), census);
  }

  private static long loadOf(List<List<WaveTrace>> groups) {
    return groups.stream().flatMap(List::stream).mapToLong(WaveTrace::instructions).sum();
  }

  /** Groups are dealt round while there is room, and then each to the unit with least to do. */
  private double busiestLoad() {
    if (loads.length == 0) {
      return totalLoad / placement.activeUnits();
    }
    if (spins) {
      long heaviest =
          candidates.stream()
              .mapToLong(groups -> Arrays.stream(groups).map(group -> loads[(int) group]).sum())
              .max()
              .orElseThrow();
      return (double) heaviest * placement.groupsPerUnit() / placement.replayedGroups();
    }
    long[] first = new long[placement.units()];
    int dealt = (int) Math.min(loads.length, resident);
    for (int group = 0; group < dealt; group++) {
      first[group % first.length] += loads[group];
    }
    long busiest = Arrays.stream(first).max().orElseThrow();
    var units = new LongHeapPriorityQueue(first);
    for (int group = dealt; group < loads.length; group++) {
      long load = units.dequeueLong() + loads[group];
      units.enqueue(load);
      busiest = Math.max(busiest, load);
    }
    return (double) busiest;
  }
}
