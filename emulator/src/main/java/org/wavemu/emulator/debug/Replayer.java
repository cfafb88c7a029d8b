package org.wavemu.emulator.debug;

import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.access.Addresses;
import org.wavemu.emulator.debug.Scout.TimedFault;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.run.Build;
import org.wavemu.emulator.run.LoadedCase;
import org.wavemu.emulator.run.Verdict;
import org.wavemu.emulator.step.Timeline;
import org.wavemu.emulator.step.Watcher;
import org.wavemu.emulator.step.Writes;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.kernels.cases.Case;

/** Moves a case to any time, backwards too. No time is later than that of its first fault. */
final class Replayer implements AutoCloseable {
  private final LoadedCase loaded;
  private final Writes writes = new Writes();
  private final Timeline timeline;
  private final Checkpoints checkpoints;
  private final Scout scout;
  private final boolean scoutKnowsMore;
  private @Nullable TimedFault fault;
  private volatile boolean interrupted;

  Replayer(Case spec, Build build, Options options) {
    scoutKnowsMore = options.checks() == Options.Checks.ALL && !spec.basicChecksOnly();
    scout = new Scout(() -> new LoadedCase(spec, build, options));
    Options reversible =
        options.checks() == Options.Checks.ALL ? options.withChecks(Options.Checks.BASIC) : options;
    loaded = new LoadedCase(spec, build, reversible.withMonitor(_ -> writes));
    timeline = new Timeline(loaded.program(), loaded.launches(), writes);
    checkpoints = new Checkpoints(timeline, loaded.device().memory());
    if (scoutKnowsMore) {
      scout.start();
    }
    seek(0);
  }

  LoadedCase loaded() {
    return loaded;
  }

  Timeline timeline() {
    return timeline;
  }

  Verdict verdict() {
    return scout.verdict();
  }

  /** The fault that the next instruction has, if it is known to have one. */
  Optional<TimedFault> faultHere() {
    return Optional.ofNullable(fault).filter(known -> known.time() == timeline.time());
  }

  long checkpointBefore(long time) {
    return checkpoints.before(time);
  }

  /** Goes to a time that has been reached before. */
  void seek(long time) {
    if (time < timeline.time() || checkpoints.before(time) > timeline.time()) {
      checkpoints.restore(time);
    }
    while (!run(time, Watcher.NONE, null)) {
      // The user cannot interrupt this, as it would leave them nowhere.
      Thread.onSpinWait();
    }
  }

  /** Runs on to a time, a fault or the end, and tells whether nothing stopped it before. */
  boolean run(long end, Watcher watcher, @Nullable BiConsumer<Wave, Addresses> stores) {
    writes.listen(stores);
    try {
      return timeline.runTo(fault == null ? end : Math.min(end, fault.time()), watcher);
    } catch (FaultException e) {
      if (fault == null || timeline.time() < fault.time()) {
        stopAt(TimedFault.of(timeline, e.fault(), loaded.report(e.fault()).text()));
      }
      return true;
    } finally {
      writes.listen(null);
    }
  }

  /** Goes back to a fault that only the scout's checks find, and tells whether there was one. */
  boolean heedScout() {
    Optional<TimedFault> passed =
        scoutKnowsMore ? scout.faultBefore(timeline.time(), () -> interrupted) : Optional.empty();
    passed.ifPresent(this::stopAt);
    return passed.isPresent();
  }

  /** A fault in a block leaves it half done, so the state before the instruction is made anew. */
  private void stopAt(TimedFault found) {
    fault = found;
    if (found.fault().site() != null) {
      checkpoints.restore(found.time());
      seek(found.time());
    }
  }

  void interrupt() {
    interrupted = true;
    timeline.pause();
  }

  /** Whether the user has interrupted since this was last asked. */
  boolean takeInterrupt() {
    boolean was = interrupted;
    interrupted = false;
    return was;
  }

  @Override
  public void close() {
    scout.close();
    timeline.close();
  }
}
