package org.wavemu.emulator.debug;

import java.util.List;
import java.util.function.Predicate;
import org.wavemu.emulator.access.Addresses;
import org.wavemu.emulator.lowering.Lowered;
import org.wavemu.emulator.step.Executed;
import org.wavemu.emulator.step.Timeline;
import org.wavemu.emulator.step.Watcher;
import org.wavemu.emulator.wave.Wave;

/**
 * Finds where triggers go off while a timeline runs, and steps only the blocks where they might.
 */
final class Search implements Watcher {
  private final Timeline timeline;
  private final List<Trigger> triggers;
  private final Predicate<Hit> stopsAt;

  /**
   * A trigger that went off.
   *
   * @param time of the instruction that is about to run, or that wrote
   * @param lanes those that wrote, if any did
   */
  record Hit(Trigger trigger, long time, WaveChoice wave, long lanes) {
    /** Going forwards, a write is shown once it has happened. */
    long timeAfter() {
      return trigger instanceof Trigger.Breakpoint ? time : time + 1;
    }
  }

  /** A search that tells {@code stopsAt} of each hit, and stops the timeline if that says so. */
  Search(Timeline timeline, List<Trigger> triggers, Predicate<Hit> stopsAt) {
    this.timeline = timeline;
    this.triggers = triggers;
    this.stopsAt = stopsAt;
  }

  @Override
  public boolean follows(Wave wave) {
    for (int i = 0; i < triggers.size(); i++) {
      if (!(triggers.get(i) instanceof Trigger.MemoryWrite) && triggers.get(i).waves().test(wave)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean looksAt(Wave wave, List<Lowered> block) {
    for (Trigger trigger : triggers) {
      for (int i = 0; i < block.size(); i++) {
        if (concerns(trigger, wave, block.get(i)) && trigger.waves().test(wave)) {
          return true;
        }
      }
    }
    // An instruction that cannot be lowered is in no block, and may have a breakpoint.
    return block.isEmpty();
  }

  private static boolean concerns(Trigger trigger, Wave wave, Lowered instruction) {
    return switch (trigger) {
      case Trigger.Breakpoint breakpoint -> breakpoint.pcs().contains(instruction.pc());
      case Trigger.RegisterWrite write ->
          write.lanes().register().isWrittenBy(instruction, wave.code().layout());
      case Trigger.MemoryWrite _ -> false;
    };
  }

  @Override
  public boolean stopsBefore(Wave wave) {
    for (Trigger trigger : triggers) {
      if (trigger instanceof Trigger.Breakpoint(var pcs, var waves, var condition)
          && pcs.contains(wave.pc())
          && waves.test(wave)
          && condition.test(wave)
          && stopsAt.test(new Hit(trigger, timeline.time(), WaveChoice.of(wave), 0))) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void after(Wave wave, Executed executed) {
    for (Trigger trigger : triggers) {
      if (trigger instanceof Trigger.RegisterWrite write
          && write.waves().test(wave)
          && wrote(write, wave, executed)) {
        report(new Hit(trigger, timeline.time() - 1, WaveChoice.of(wave), 0));
      }
    }
  }

  private boolean wrote(Trigger.RegisterWrite write, Wave wave, Executed executed) {
    Lanes lanes = write.lanes();
    long wanted = lanes.lane() < 0 ? -1 : 1L << lanes.lane();
    boolean active = !lanes.register().perLane() || (executed.exec() & wanted) != 0;
    return executed.changes().stream()
            .anyMatch(change -> lanes.includes(change.register(), change.lane()))
        || (write.evenUnchanged()
            && active
            && concerns(write, wave, timeline.running().getFirst()));
  }

  /** Hears of a store, in the middle of its block. */
  void stored(Wave wave, Addresses addresses) {
    for (Trigger trigger : triggers) {
      if (trigger instanceof Trigger.MemoryWrite(long address, long bytes, var waves)
          && waves.test(wave)) {
        long lanes = addresses.lanesTouching(wave, address, bytes);
        if (lanes != 0) {
          report(new Hit(trigger, timeline.timeOf(addresses.pc()), WaveChoice.of(wave), lanes));
        }
      }
    }
  }

  private void report(Hit hit) {
    if (stopsAt.test(hit)) {
      timeline.pause();
    }
  }
}
