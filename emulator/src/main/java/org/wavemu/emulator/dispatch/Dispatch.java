package org.wavemu.emulator.dispatch;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.wavemu.emulator.check.definedness.Definedness;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.lowering.Monitor;
import org.wavemu.emulator.wave.Group;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.AddressSpace;

/** A launch that is set up in device memory. Run it whole, or start its groups one by one. */
public final class Dispatch implements AutoCloseable {
  private static final Executor HOST_THREADS =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().name("wavemu-", 1).factory());

  private final Blocks blocks;
  private final AddressSpace memory;
  private final Launch launch;
  private final LaunchMemory launchMemory;
  private final WaveStart start;
  private final long groupCount;
  private final AtomicLong claimed = new AtomicLong();
  private final AtomicLong instructions = new AtomicLong();

  /**
   * Places the arguments.
   *
   * @throws FaultException if the launch is over a limit of the target
   */
  public Dispatch(Blocks blocks, AddressSpace memory, Launch launch, List<String> printfFormats) {
    this.blocks = blocks;
    this.memory = memory;
    this.launch = launch;
    this.groupCount = launch.grid().groupCount();
    this.launchMemory = new LaunchMemory(memory, launch, blocks.code().addressOf(0), printfFormats);
    Optional<Fault> excess = LaunchLimits.check(launch, launchMemory.ldsBytes());
    if (excess.isPresent()) {
      launchMemory.close();
      throw new FaultException(excess.get());
    }
    this.start =
        new WaveStart(
            launch.kernel(),
            blocks.code().layout(),
            launch.grid(),
            launchMemory,
            (int) launch.scratchBytes());
    blocks.monitors().forEach(monitor -> monitor.launchBegins(launch.grid()));
  }

  /**
   * Runs every group, on the calling thread and up to {@code threads - 1} others.
   *
   * @param allFaults whether to go on after a fault where that is possible
   */
  public LaunchResult run(int threads, boolean allFaults) {
    var faults = new Faults(allFaults);
    int workers = (int) Math.min(threads, groupCount);
    List<CompletableFuture<Void>> others = new ArrayList<>();
    for (int i = 1; i < workers; i++) {
      others.add(CompletableFuture.runAsync(new Worker(this, faults, i, workers), HOST_THREADS));
    }
    try {
      new Worker(this, faults, 0, workers).run();
    } finally {
      others.forEach(CompletableFuture::join);
    }
    return new LaunchResult(instructions.get(), faults.all(), printed());
  }

  /** What the launch's calls of {@code printf} have printed so far. */
  public String printed() {
    return launchMemory.printed();
  }

  /** The fault of having printed an undefined value, if the launch has. */
  public Optional<Fault> checkPrinted(Definedness definedness) {
    return launchMemory.checkPrinted(definedness, launch.kernel().name());
  }

  public Launch launch() {
    return launch;
  }

  public Blocks blocks() {
    return blocks;
  }

  /** The share of the groups that have been handed to a thread, from 0 to 1. */
  public double progress() {
    return Math.min(1, (double) claimed.get() / groupCount);
  }

  /** Room for one group, which passes the faults that checks report to {@code faults}. */
  public Group newGroup(Consumer<Fault> faults) {
    Layout layout = blocks.code().layout();
    int waves = (int) Math.ceilDiv(launch.grid().local().volume(), layout.lanes());
    var resources =
        new Group.Resources(waves, (int) launchMemory.ldsBytes(), (int) launch.scratchBytes());
    return new Group(blocks.code(), memory, resources, faults);
  }

  /** Starts a group as the one with this number, counting along x first, and all its waves. */
  public void begin(Group group, long number) {
    beginFirstWave(group, number);
    for (int index = 1; index < group.waveCount(); index++) {
      start.begin(group.wave(index));
    }
  }

  /** The same, but each further wave waits for {@link #beginInTurn}. */
  void beginFirstWave(Group group, long number) {
    group.wave(0).inheritFrame(group.wave(Math.max(0, group.waveCount() - 1)));
    start.begin(group, number);
    start.begin(group.wave(0));
    List<Monitor> monitors = blocks.monitors();
    for (int i = 0; i < monitors.size(); i++) {
      monitors.get(i).groupBegins(group);
    }
  }

  /** Waves that meet no barrier so run one after another in the same frame. */
  void beginInTurn(Wave wave) {
    Wave before = wave.group().wave(wave.index() - 1);
    if (before.status() == Wave.Status.ENDED) {
      wave.inheritFrame(before);
    }
    start.begin(wave);
  }

  /** Tells the monitors that a group has ended. */
  public void end(Group group) {
    for (Monitor monitor : blocks.monitors()) {
      monitor.groupEnds(group);
    }
  }

  long groupCount() {
    return groupCount;
  }

  /** The first of this many groups that no thread has yet; it may be past the last. */
  long claim(int groups) {
    return claimed.getAndAdd(groups);
  }

  long claimed() {
    return claimed.get();
  }

  /** Adds to the count of instructions that were not spent spinning on memory, and gives it. */
  long addInstructions(long count) {
    return instructions.addAndGet(count);
  }

  @Override
  public void close() {
    launchMemory.close();
    blocks.monitors().forEach(Monitor::launchEnds);
  }
}
