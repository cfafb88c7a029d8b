package org.wavemu.emulator.timing.replay;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.device.Parameter;
import org.wavemu.emulator.timing.issue.Op;
import org.wavemu.emulator.timing.issue.Simd;
import org.wavemu.emulator.timing.issue.Stall;
import org.wavemu.emulator.timing.issue.Unit;
import org.wavemu.emulator.timing.issue.WaveTimes;
import org.wavemu.emulator.timing.trace.LaunchTrace;
import org.wavemu.emulator.timing.trace.Placement;
import org.wavemu.emulator.timing.trace.Traffic;
import org.wavemu.emulator.timing.trace.WaveTrace;

/** Runs a launch's recorded groups on one unit, always advancing the wave that is furthest back. */
public final class UnitReplay {
  private static final int SHORTEST_WAIT_KEPT = 24;
  private static final int MOST_WAITS_KEPT = 40_000;
  private static final int ID_BITS = 16;

  private final Gpu gpu;
  private final LaunchTrace launch;
  private final Placement placement;
  private final int levels;
  private final SharedMemory shared;
  private final Simd[] simds;
  private final BitSet[] slots;
  private final MemoryPipe[] pipes;
  private final Int2ObjectOpenHashMap<Site> sites = new Int2ObjectOpenHashMap<>();
  private final List<RunningWave> waves = new ArrayList<>();
  private final List<Timeline> timelines = new ArrayList<>();
  private final LongArrayList groupStarts = new LongArrayList();

  /** The waves that can go on, each as its time above its place in {@code waves}. */
  private final LongHeapPriorityQueue ready = new LongHeapPriorityQueue();

  private final double dispatchInterval;
  private int waitsLeft;
  private int nextSimd;

  private static final class RunningGroup {
    final List<RunningWave> atBarrier = new ArrayList<>();
    final int index;
    int live;
    long lastEvent;

    RunningGroup(int index, int waves) {
      this.index = index;
      this.live = waves;
    }
  }

  private final class RunningWave {
    final int id = waves.size();
    final List<Timeline.Wait> waits = new ArrayList<>();
    final RunningGroup group;
    final int index;
    final int simd;
    final int slot;
    final long start;
    final WaveTrace.Cursor trace;
    final WaveTimes times;
    @Nullable Site site;

    RunningWave(RunningGroup group, int index, WaveTrace recorded, long start) {
      this.group = group;
      this.index = index;
      this.simd = emptiestSimd();
      this.slot = slots[simd].nextClearBit(0);
      this.start = start;
      this.trace = new WaveTrace.Cursor(recorded, launch.blocks());
      this.times = new WaveTimes(gpu, launch.code().layout(), simds[simd], start);
      slots[simd].set(slot);
    }
  }

  private UnitReplay(Gpu gpu, LaunchTrace launch, Traffic traffic, boolean warm, boolean waits) {
    this.gpu = gpu;
    this.launch = launch;
    this.placement = launch.placement();
    this.levels = gpu.levels().size();
    this.shared = new SharedMemory(gpu, placement, traffic, warm);
    this.simds = new Simd[placement.unit().simds()];
    this.slots = new BitSet[simds.length];
    this.pipes = new MemoryPipe[gpu.isGcn() ? 1 : simds.length / 2];
    Arrays.setAll(simds, _ -> new Simd(gpu));
    Arrays.setAll(slots, _ -> new BitSet());
    Arrays.setAll(pipes, _ -> new MemoryPipe(gpu, launch.code().layout().lanes(), shared));
    this.dispatchInterval =
        placement.activeUnits()
            * Math.max(
                gpu.get(Parameter.GROUP_INTERVAL),
                gpu.get(Parameter.WAVE_INTERVAL) * placement.wavesPerGroup());
    this.waitsLeft = waits ? MOST_WAITS_KEPT : 0;
  }

  /**
   * Replays a launch.
   *
   * @param waits whether the timelines get the waves' waits
   */
  public static Replay of(
      Gpu gpu, LaunchTrace launch, Traffic traffic, boolean warm, boolean waits) {
    return new UnitReplay(gpu, launch, traffic, warm, waits).run();
  }

  private Replay run() {
    for (int i = 0; i < placement.residentGroups(); i++) {
      startGroup(0);
    }
    while (!ready.isEmpty()) {
      advance(waves.get((int) ready.dequeueLong() & ((1 << ID_BITS) - 1)));
    }
    long cycles = timelines.stream().mapToLong(Timeline::end).max().orElse(1);
    return new Replay(
        cycles,
        groupInterval(),
        sites.values().stream().sorted(Comparator.comparingInt(site -> site.op.pc())).toList(),
        usage(cycles),
        IntStream.range(0, levels)
            .mapToObj(level -> shared.lines(level) * gpu.get(Parameter.LINE_BYTES))
            .toList(),
        timelines);
  }

  /** The dispatcher serves all units in turn, and this one last. */
  private void startGroup(long slotFree) {
    int index = groupStarts.size();
    if (index == launch.groups().size()) {
      return;
    }
    long turn = Math.round((index + 1) * dispatchInterval);
    long start = Math.max(slotFree, turn) + gpu.whole(Parameter.GROUP_START);
    groupStarts.add(start);
    List<WaveTrace> traces = launch.groups().get(index);
    var group = new RunningGroup(index, traces.size());
    for (int i = 0; i < traces.size(); i++) {
      waves.add(new RunningWave(group, i, traces.get(i), start));
      schedule(waves.getLast());
    }
  }

  private int emptiestSimd() {
    int best = nextSimd;
    for (int i = 1; i < simds.length; i++) {
      int simd = (nextSimd + i) % simds.length;
      best = slots[simd].cardinality() < slots[best].cardinality() ? simd : best;
    }
    nextSimd = (best + 1) % simds.length;
    return best;
  }

  private void schedule(RunningWave wave) {
    ready.enqueue(wave.times.now() << ID_BITS | wave.id);
  }

  /** Runs a wave until it ends, reaches a barrier, or is ahead of another. */
  private void advance(RunningWave wave) {
    WaveTimes times = wave.times;
    MemoryPipe pipe = pipes[wave.simd * pipes.length / simds.length];
    long others = ready.isEmpty() ? Long.MAX_VALUE : ready.firstLong() >> ID_BITS;
    while (true) {
      Site site = wave.site != null ? wave.site : nextSite(wave);
      if (site == null) {
        end(wave);
        return;
      }
      Op op = site.op;
      long before = times.now();
      times.await(op);

      account(wave, site, before, times.now());
      if (times.now() > others && op.unit().compareTo(Unit.BARRIER) < 0) {
        wave.site = site;
        schedule(wave);
        return;
      }
      issue(wave, site, pipe);
      if (op.unit() == Unit.BARRIER) {
        wave.site = site;
        wave.group.atBarrier.add(wave);
        releaseIfDue(wave.group, times.now() - op.cost().issue());
        return;
      }
    }
  }

  private @Nullable Site nextSite(RunningWave wave) {
    Op op = wave.trace.next();
    if (op == null) {
      return null;
    }
    Site site = sites.get(op.pc());
    if (site == null) {
      site = new Site(op, levels);
      sites.put(op.pc(), site);
    }
    return site;
  }

  private void issue(RunningWave wave, Site site, MemoryPipe pipe) {
    long before = wave.times.now();
    long exec = wave.trace.exec();
    if (site.op.unit().isMemory()) {
      wave.times.hold(pipe.acceptsAt(site.op.unit()), Stall.MEMORY_BUSY);
    }
    long issued = wave.times.issue(site.op, site.op.passes(exec));
    account(wave, site, before, issued);
    site.cycles[Stall.ISSUE.index()] += wave.times.now() - issued;
    site.runs++;
    site.activeLanes += Long.bitCount(exec);
    if (site.op.unit().isMemory()) {
      pipe.run(wave.trace, site, issued, wave.times);
    }
    wave.site = null;
  }

  private void account(RunningWave wave, Site site, long from, long to) {
    site.cycles[wave.times.cause().index()] += to - from;
    if (waitsLeft > 0 && to - from >= SHORTEST_WAIT_KEPT) {
      waitsLeft--;
      wave.waits.add(new Timeline.Wait(from, to, wave.times.cause(), site.op.pc()));
    }
  }

  private void releaseIfDue(RunningGroup group, long event) {
    group.lastEvent = Math.max(group.lastEvent, event);
    if (group.atBarrier.size() < group.live) {
      return;
    }
    for (RunningWave wave : group.atBarrier) {
      long before = wave.times.now();
      wave.times.hold(group.lastEvent + gpu.whole(Parameter.BARRIER_LATENCY), Stall.BARRIER);
      account(wave, Objects.requireNonNull(wave.site), before, wave.times.now());
      wave.site = null;
      schedule(wave);
    }
    group.atBarrier.clear();
  }

  private void end(RunningWave wave) {
    RunningGroup group = wave.group;
    long end = wave.times.now();
    timelines.add(
        new Timeline(group.index, wave.index, wave.simd, wave.slot, wave.start, end, wave.waits));
    group.live--;
    releaseIfDue(group, end);
    slots[wave.simd].clear(wave.slot);
    if (group.live == 0) {
      startGroup(group.lastEvent);
    }
  }

  /** Whole fillings are measured, from the third on, since groups tend to end in bunches. */
  private double groupInterval() {
    long[] starts = groupStarts.toLongArray();
    Arrays.sort(starts);
    int resident = placement.residentGroups();
    int groups = starts.length - 3 * resident;
    double sum = 0;
    for (int last = starts.length - resident; groups > 0 && last < starts.length; last++) {
      sum += (double) (starts[last] - starts[last - groups]) / groups;
    }
    return sum / resident;
  }

  private List<Replay.Usage> usage(long cycles) {
    var usage = new LinkedHashMap<String, Double>();
    usage.put("the vector ALUs", busyIn(Unit.VECTOR));
    usage.put("the transcendental units", busyIn(Unit.TRANSCENDENTAL));
    usage.put("the matrix units", busyIn(Unit.MATRIX));
    usage.put("the scalar units", busyIn(Unit.SCALAR));
    usage.put(Replay.LDS, busyIn(pipe -> pipe.lds));
    usage.put(
        Replay.VECTOR_CACHE, Math.max(busyIn(pipe -> pipe.vector), busyIn(pipe -> pipe.fill)));
    for (int level = 0; level < levels; level++) {
      usage.put(gpu.levels().get(level).name() + Replay.BANDWIDTH, shared.busyCycles(level));
    }
    usage.put(Replay.DISPATCHER, dispatchInterval * groupStarts.size());
    return usage.entrySet().stream()
        .map(part -> new Replay.Usage(part.getKey(), Math.min(1, part.getValue() / cycles)))
        .toList();
  }

  private double busyIn(Unit unit) {
    return Stream.of(simds).mapToLong(simd -> simd.busyCycles(unit)).average().orElseThrow();
  }

  private double busyIn(Function<MemoryPipe, Server> part) {
    return Stream.of(pipes).map(part).mapToDouble(Server::busyCycles).average().orElseThrow();
  }
}
