package org.wavemu.emulator.debug;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.debug.Search.Hit;
import org.wavemu.emulator.debug.Stop.Reason;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.run.Build;
import org.wavemu.emulator.run.LoadedCase;
import org.wavemu.emulator.run.Verdict;
import org.wavemu.emulator.step.Timeline;
import org.wavemu.emulator.step.Watcher;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.kernels.cases.Case;
import org.wavemu.memory.Allocation;

/**
 * A case under the user's control. Its instructions run in one fixed order, so stepping one wave
 * runs the others whenever it is their turn. One thread drives it; any may {@link #interrupt}.
 */
public final class Debugger implements AutoCloseable {
  private final Replayer replayer;
  private final Timeline timeline;
  private final Listing listing;
  private final int waveSize;
  private final List<Trigger> triggers = new CopyOnWriteArrayList<>();
  private WaveChoice selected = WaveChoice.ALL;

  /** A case that is stopped before its first instruction. */
  public Debugger(Case spec, Build build, Options options) {
    replayer = new Replayer(spec, build, options);
    timeline = replayer.timeline();
    if (timeline.waves().isEmpty()) {
      close();
      throw new InputException(
          replayer.faultHere().map(Scout.TimedFault::report).orElse("the case launches nothing"));
    }
    waveSize = wave().code().layout().lanes();
    listing = new Listing(build, wave().code());
    selected = WaveChoice.of(wave());
  }

  public LoadedCase loaded() {
    return replayer.loaded();
  }

  public Listing listing() {
    return listing;
  }

  /** The breakpoints and watches, to add to and remove from. */
  public List<Trigger> triggers() {
    return triggers;
  }

  /** How many instructions have run. */
  public long time() {
    return timeline.time();
  }

  /** The waves of the groups that have begun and not ended. */
  public List<Wave> waves() {
    return timeline.waves();
  }

  /** The selected wave, or if its group has ended, the next to run. */
  public Wave wave() {
    List<Wave> waves = waves();
    return waves.stream()
        .filter(selected)
        .findFirst()
        .or(() -> waves.stream().filter(wave -> wave.status() != Wave.Status.ENDED).findFirst())
        .orElseThrow(() -> new InputException("no wave is running"));
  }

  public void select(WaveChoice choice) {
    selected =
        WaveChoice.of(
            waves().stream()
                .filter(choice)
                .findFirst()
                .orElseThrow(() ->
                    new InputException(
                        "wave " + choice + " is not resident; stop in it with a breakpoint")));
  }

  /** A choice of waves that holds only in the present launch. */
  public Predicate<Wave> inThisLaunch(WaveChoice choice) {
    int launch = timeline.launch();
    return wave -> timeline.launch() == launch && choice.test(wave);
  }

  /** The instructions at a label, an address or a line; a bare line is in the kernel's file. */
  public Set<Integer> resolve(String location) {
    return listing.resolve(
        location,
        (int)
            loaded()
                .launch(Math.min(timeline.launch(), loaded().launches().size() - 1))
                .kernel()
                .entry());
  }

  public int waveSize() {
    return waveSize;
  }

  /** Up to so many bytes from an address on, as far as its allocation goes. LDS is the wave's. */
  public byte[] read(long address, int bytes) {
    Allocation near =
        waves().isEmpty()
            ? loaded().device().memory().near(address)
            : wave().allocationNear(address);
    long offset = near == null ? -1 : address - near.address();
    return near == null || offset < 0 || offset > near.size()
        ? new byte[0]
        : near.read(offset, (int) Math.min(bytes, near.size() - offset));
  }

  /** The trigger for a write to a location; in LDS, to that of the selected wave's group. */
  public Trigger writeTo(Location location) {
    Predicate<Wave> waves =
        location.isInLds() ? inThisLaunch(WaveChoice.of(wave().group().id(), -1)) : WaveChoice.ALL;
    return new Trigger.MemoryWrite(location.address(), location.bytes(), waves);
  }

  /** How the case ends. */
  public Verdict verdict() {
    return replayer.verdict();
  }

  /**
   * Runs on to a trigger, a fault or the end. A breakpoint here counts only if {@code fromHere}.
   */
  public Stop resume(boolean fromHere) {
    return forwards(Watcher.NONE, fromHere);
  }

  /** Steps the selected wave, unless something else stops the run first. */
  public Stop step(Stride stride) {
    Wave wave = wave();
    if (wave.status() == Wave.Status.ENDED) {
      throw new InputException("wave " + WaveChoice.of(wave) + " has ended");
    }
    selected = WaveChoice.of(wave);
    return forwards(new StepSearch(timeline, listing, wave, stride), false);
  }

  private Stop forwards(Watcher step, boolean fromHere) {
    long start = time();
    List<Hit> hits = new ArrayList<>();
    var search =
        new Search(
            timeline,
            List.copyOf(triggers),
            hit -> (fromHere || hit.timeAfter() > start) && hits.add(hit));
    replayer.takeInterrupt();
    boolean unstopped =
        replayer.run(
            Long.MAX_VALUE, step.equals(Watcher.NONE) ? search : search.and(step), search::stored);
    Optional<Hit> hit = hits.stream().findFirst().filter(first -> first.timeAfter() <= time());
    hit.ifPresent(first -> replayer.seek(first.timeAfter()));
    boolean overshot = replayer.heedScout();
    boolean interrupted = replayer.takeInterrupt();
    if (hit.isPresent() && !overshot) {
      return arrive(hit.get());
    }
    if ((unstopped || overshot) && replayer.faultHere().isPresent()) {
      return atFault(replayer.faultHere().get());
    }
    if (waves().isEmpty()) {
      return Stop.of(Reason.END, "");
    }
    if (interrupted || wave().status() == Wave.Status.ENDED) {
      selectNextToRun();
    }
    return Stop.of(interrupted ? Reason.INTERRUPT : Reason.STEP, "");
  }

  /** Undoes the selected wave's last instruction, or if it has run none, the last of any. */
  public Stop stepBack() {
    if (time() == 0) {
      return Stop.of(Reason.START, "");
    }
    boolean hasRun = !waves().isEmpty() && wave().executed() > 0;
    replayer.seek(hasRun ? Timeline.lastRanAt(wave()) : time() - 1);
    selectNextToRun();
    return Stop.of(Reason.STEP, "");
  }

  /** Goes back to the last time that a trigger went off, or to the start. */
  public Stop reverse() {
    return backTo(List.copyOf(triggers)).orElseGet(this::restart);
  }

  public Stop restart() {
    replayer.seek(0);
    selectNextToRun();
    return Stop.of(Reason.START, "");
  }

  /** Goes back to the instruction at which any of these last went off. If none did, it stays. */
  public Optional<Stop> backTo(List<Trigger> wanted) {
    long now = time();
    replayer.takeInterrupt();
    for (long end = now; end > 0 && !wanted.isEmpty(); ) {
      long start = replayer.checkpointBefore(end - 1);
      var last = new Hit[1];
      var search =
          new Search(
              timeline,
              wanted,
              hit -> {
                last[0] = hit;
                return false;
              });
      replayer.seek(start);
      if (!replayer.run(end, search, search::stored)) {
        replayer.seek(now);
        return Optional.of(Stop.of(Reason.INTERRUPT, ""));
      }
      if (last[0] != null) {
        replayer.seek(last[0].time());
        return Optional.of(arrive(last[0]));
      }
      end = start;
    }
    replayer.seek(now);
    return Optional.empty();
  }

  /** Runs to a fault or the end, whatever the triggers. */
  public Stop runOut() {
    List<Trigger> kept = List.copyOf(triggers);
    triggers.clear();
    try {
      return resume(false);
    } finally {
      triggers.addAll(kept);
    }
  }

  public void interrupt() {
    replayer.interrupt();
  }

  private Stop arrive(Hit hit) {
    selected = hit.wave();
    String lane =
        hit.lanes() == 0 ? "" : "written by lane " + (63 - Long.numberOfLeadingZeros(hit.lanes()));
    return new Stop(Reason.TRIGGER, lane, hit.trigger());
  }

  private Stop atFault(Scout.TimedFault found) {
    Fault.Site site = found.fault().site();
    if (site != null) {
      selected = WaveChoice.of(site.group(), site.wave());
    }
    return Stop.of(Reason.FAULT, found.report());
  }

  private void selectNextToRun() {
    Wave next = replayer.faultHere().isPresent() ? null : timeline.current();
    selected = next == null ? selected : WaveChoice.of(next);
  }

  @Override
  public void close() {
    replayer.close();
  }
}
