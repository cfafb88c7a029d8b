package org.wavemu.emulator.timing.replay;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.device.Level;
import org.wavemu.emulator.timing.device.Parameter;
import org.wavemu.emulator.timing.trace.Placement;
import org.wavemu.emulator.timing.trace.Traffic;

/**
 * One unit's fair share of the shared caches and of DRAM. Which level serves a line is not
 * simulated here: each instruction misses as often as it does over the whole grid.
 */
final class SharedMemory {
  /** Misses that could not be placed, since the unit's own cache hit, are owed up to this many. */
  private static final double MOST_OWED = 16;

  /** Queues are finite, so beyond this much load they grow no longer. */
  private static final double LEAST_SLACK = 0.1;

  private final List<Level> levels;
  private final Traffic traffic;
  private final boolean warm;
  private final int firstWritable;
  private final Server[] servers;
  private final double[] cyclesPerLine;
  private final double[] lines;
  private final double slowdown;
  private final double queueing;
  private final Int2ObjectOpenHashMap<Stream> streams = new Int2ObjectOpenHashMap<>();

  /** An instruction's fresh touches, or its others, with the misses that they are due. */
  final class Stream {
    private final double[] reads = new double[levels.size()];
    private final double[] writes = new double[levels.size()];
    private final double[] owed = new double[levels.size()];

    private Stream(Traffic.Counts counts, boolean fresh) {
      for (int level = 1; level < reads.length; level++) {
        reads[level] = counts.isKnown() || warm || !fresh ? counts.reads(level) : 1;
        writes[level] = level > firstWritable ? counts.writes(level) : 0;
      }
    }

    /** Notes that a line is asked for, wherever it is found. */
    void touch() {
      for (int level = 1; level < owed.length; level++) {
        owed[level] = Math.min(MOST_OWED, owed[level] + reads[level]);
      }
    }

    /** The level that serves a line. The lines of a run stay together, so debts may arise. */
    int choose(int ofNeighbour) {
      int level = 0;
      while (level + 1 < owed.length
          && (ofNeighbour < 0 ? owed[level + 1] >= 0.5 : level < ofNeighbour)) {
        owed[++level]--;
      }
      return level;
    }
  }

  SharedMemory(Gpu gpu, Placement placement, Traffic traffic, boolean warm) {
    this.levels = gpu.levels();
    this.traffic = traffic;
    this.warm = warm;
    this.firstWritable = levels.getFirst().writable() ? 0 : 1;
    this.servers = new Server[levels.size()];
    this.cyclesPerLine = new double[levels.size()];
    this.lines = new double[levels.size()];
    this.slowdown = gpu.get(Parameter.LOADED_LATENCY) - 1;
    this.queueing = gpu.get(Parameter.DRAM_QUEUEING);
    for (int level = 0; level < servers.length; level++) {
      Level shared = levels.get(level);
      double sharers = Math.max(shared.instances(), placement.activeUnits());
      servers[level] = new Server();
      cyclesPerLine[level] = gpu.get(Parameter.LINE_BYTES) * sharers / shared.bytesPerCycle();
    }
  }

  Stream streamOf(int pc, boolean fresh) {
    return streams.computeIfAbsent(
        pc + (fresh ? 1 : 0), _ -> new Stream(traffic.of(pc, fresh), fresh));
  }

  /** The first level at which all units see the same data. */
  int coherentLevel() {
    return firstWritable;
  }

  /** Fetches a line from a level through those before it, and tells when it has arrived. */
  double read(double time, int from) {
    double start = time;
    for (int level = 0; level <= from; level++) {
      start = Math.max(start, pass(level, time, 1));
    }
    return start + levels.get(from).latency() * (1 + congestion(from));
  }

  /** Other units' requests lengthen a level's latency. In DRAM's banks they form queues. */
  private double congestion(int level) {
    double load = servers[level].load();
    return level + 1 < servers.length
        ? slowdown * load
        : queueing * load / Math.max(1 - load, LEAST_SLACK);
  }

  /**
   * Writes to a line, and tells when there was room for that, and for the write-backs it causes.
   *
   * @param weight how many reads of a line it costs the first level
   */
  double write(double time, Stream stream, double weight) {
    double start = pass(firstWritable, time, weight);
    for (int level = firstWritable + 1; level < servers.length; level++) {
      if (stream.writes[level] > 0) {
        start = Math.max(start, pass(level, time, stream.writes[level]));
      }
    }
    return start;
  }

  private double pass(int level, double time, double count) {
    lines[level] += count;
    return servers[level].take(time, count * cyclesPerLine[level]);
  }

  double busyCycles(int level) {
    return servers[level].busyCycles();
  }

  /** The lines that were read from a level or written to it. */
  double lines(int level) {
    return lines[level];
  }
}
