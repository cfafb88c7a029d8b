package org.wavemu.emulator.timing.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.access.Access;
import org.wavemu.emulator.access.Addresses;
import org.wavemu.emulator.dispatch.Launch;
import org.wavemu.emulator.dispatch.LaunchResult;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowered;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.lowering.Monitor;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.issue.Op;
import org.wavemu.emulator.wave.Attachment;
import org.wavemu.emulator.wave.Code;
import org.wavemu.emulator.wave.Group;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/** Records launches, one at a time, within a bound on memory. */
public final class Recorder {
  // Each launch may take half of what those before it have left, but no less than the least.
  private static final int ENTRIES = 24 << 20;
  private static final int LEAST_ENTRIES = 1 << 16;
  private static final int TOUCHES = 1 << 17;
  private static final int LEAST_TOUCHES = 1 << 12;

  private static final Attachment<Slot> SLOT = Attachment.of(Slot.class, Slot::new);

  private final Gpu gpu;
  private final List<LaunchTrace> launches = new ArrayList<>();
  private int entriesLeft = ENTRIES;
  private int touchesLeft = TOUCHES;
  private @Nullable Launch launch;
  private @Nullable Recording recording;
  private @Nullable KernelMonitor running;

  private static final class Slot {
    @Nullable GroupLog log;
  }

  public Recorder(Gpu gpu) {
    this.gpu = gpu;
  }

  /** The monitor that a kernel needs to be recorded. */
  public Monitor monitor(Code code) {
    return new KernelMonitor(code);
  }

  /** Runs a launch, and keeps its trace unless it faults. */
  public LaunchResult record(Launch next, Supplier<LaunchResult> run) {
    launch = next;
    recording = null;
    try {
      LaunchResult result = run.get();
      if (result.faults().isEmpty()) {
        keep(Objects.requireNonNull(running).finish());
      }
      return result;
    } finally {
      launch = null;
    }
  }

  private void keep(LaunchTrace trace) {
    launches.add(trace);
    int entries = trace.groups().stream().flatMap(List::stream).mapToInt(WaveTrace::size).sum();
    entriesLeft = Math.max(2 * LEAST_ENTRIES, entriesLeft - entries);
    touchesLeft = Math.max(2 * LEAST_TOUCHES, touchesLeft - trace.census().touches().size() / 4);
  }

  public List<LaunchTrace> launches() {
    return List.copyOf(launches);
  }

  /** Forgets the launches so far. */
  public void clear() {
    launches.clear();
    entriesLeft = ENTRIES;
    touchesLeft = TOUCHES;
  }

  /** The first group tells how much LDS each takes, which decides where they all go. */
  private synchronized Recording recordingOf(KernelMonitor monitor, Launch current, Group group) {
    if (recording == null) {
      var placement = Placement.of(gpu, group.code().target(), current, (int) group.lds().size());
      recording = new Recording(gpu, placement, entriesLeft / 2, touchesLeft / 2);
      running = monitor;
    }
    return recording;
  }

  private record BlockStep(TracedBlock block) implements Step {
    @Override
    public void run(Wave wave) {
      GroupLog log = wave.group().state(SLOT).log;
      if (log != null) {
        log.block(block, wave);
      }
    }
  }

  private record AccessStep(Addresses addresses, Request.Kind kind, boolean atomic, int position)
      implements Step {
    @Override
    public void run(Wave wave) {
      GroupLog log = wave.group().state(SLOT).log;
      if (log != null) {
        log.access(wave, addresses, kind, atomic, position);
      }
    }
  }

  private final class KernelMonitor implements Monitor {
    private final Code code;
    private final List<TracedBlock> blocks = new ArrayList<>();

    KernelMonitor(Code code) {
      this.code = code;
    }

    /** Groups are made anew for each launch, so a log lasts as long as its group. */
    @Override
    public void groupBegins(Group group) {
      Slot slot = group.state(SLOT);
      if (slot.log == null && launch != null) {
        slot.log = new GroupLog(recordingOf(this, launch, group), code.target());
      }
      if (slot.log != null) {
        slot.log.begin(group);
      }
    }

    @Override
    public void groupEnds(Group group) {
      GroupLog log = group.state(SLOT).log;
      if (log != null) {
        log.end(group);
      }
    }

    @Override
    public synchronized @Nullable Step beforeBlock(List<Lowered> instructions) {
      if (instructions.isEmpty()) {
        return null;
      }
      blocks.add(TracedBlock.of(blocks.size(), Op.allOf(gpu, code, instructions), instructions));
      return new BlockStep(blocks.getLast());
    }

    @Override
    public void accessed(Lowering at, Access access, List<Word> data, List<Word> results) {
      Request.Kind kind = kindOf(access);
      boolean atomic = access.kind() == Access.Kind.ATOMIC;
      int position = at.position();
      at.graph()
          .perform(
              (inputs, _) -> new AccessStep(access.locate(inputs), kind, atomic, position),
              access.operands(List.of()));
    }

    synchronized LaunchTrace finish() {
      return Objects.requireNonNull(recording).finish(code, List.copyOf(blocks));
    }
  }

  private static Request.Kind kindOf(Access access) {
    return switch (access.path()) {
      case LDS -> Request.Kind.LDS;
      case SCALAR -> Request.Kind.SCALAR;
      case VECTOR ->
          switch (access.kind()) {
            case LOAD -> access.coherent() ? Request.Kind.COHERENT_LOAD : Request.Kind.LOAD;
            case STORE -> Request.Kind.STORE;
            case ATOMIC -> Request.Kind.ATOMIC;
          };
    };
  }
}
