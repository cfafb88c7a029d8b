package org.wavemu.emulator.debug;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.run.Judge;
import org.wavemu.emulator.run.LoadedCase;
import org.wavemu.emulator.run.Verdict;
import org.wavemu.emulator.step.Timeline;
import org.wavemu.emulator.step.Watcher;
import org.wavemu.emulator.step.Writes;

/**
 * Runs a second copy of a case once, ahead and on its own thread, with every check. The state of
 * the race and definedness checks cannot be wound back, so the copy that is debugged runs without
 * them, and learns from this one when they find a fault.
 */
final class Scout implements AutoCloseable {
  private static final long STRIDE = 200_000;

  private final Thread thread;
  private volatile boolean closed;
  private long reached;
  private boolean done;
  private @Nullable TimedFault fault;
  private @Nullable Verdict verdict;
  private @Nullable RuntimeException failure;

  /** A fault of the instruction at a time. */
  record TimedFault(long time, Fault fault, String report) {
    static TimedFault of(Timeline timeline, Fault fault, String report) {
      return new TimedFault(
          fault.site() == null ? timeline.time() : timeline.timeOf(fault.site().pc()),
          fault,
          report);
    }
  }

  Scout(Supplier<LoadedCase> load) {
    thread = Thread.ofPlatform().daemon().name("wavemu-scout").unstarted(() -> run(load));
  }

  void start() {
    if (thread.getState() == Thread.State.NEW) {
      thread.start();
    }
  }

  /** The fault before a time, if there is one and it is found before the user gives up. */
  synchronized Optional<TimedFault> faultBefore(long time, BooleanSupplier interrupted) {
    await(() -> reached >= time || interrupted.getAsBoolean());
    return Optional.ofNullable(fault).filter(found -> found.time() < time);
  }

  synchronized Verdict verdict() {
    await(() -> false);
    return Objects.requireNonNull(verdict);
  }

  private synchronized void await(BooleanSupplier enough) {
    start();
    try {
      while (!done && !enough.getAsBoolean()) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while the checks ran", e);
    }
    if (failure != null) {
      throw failure;
    }
  }

  private void run(Supplier<LoadedCase> load) {
    try {
      explore(load.get());
    } catch (RuntimeException e) {
      update(() -> failure = e);
    } finally {
      update(() -> done = true);
    }
  }

  private void explore(LoadedCase loaded) {
    try (var timeline = new Timeline(loaded.program(), loaded.launches(), new Writes())) {
      List<Fault> faults = List.of();
      try {
        while (!closed && timeline.current() != null) {
          timeline.runTo(timeline.time() + STRIDE, Watcher.NONE);
          update(() -> reached = timeline.time());
        }
      } catch (FaultException e) {
        faults = List.of(e.fault());
        TimedFault found = TimedFault.of(timeline, e.fault(), loaded.report(e.fault()).text());
        update(() -> fault = found);
      }
      if (!closed) {
        loaded.addPrinted(timeline.printed());
        Verdict judged = Judge.judge(loaded, faults);
        update(() -> verdict = judged);
      }
    }
  }

  private synchronized void update(Runnable change) {
    change.run();
    notifyAll();
  }

  @Override
  public void close() {
    closed = true;
  }
}
