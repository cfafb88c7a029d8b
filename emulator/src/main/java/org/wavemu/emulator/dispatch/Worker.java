package org.wavemu.emulator.dispatch;

import java.util.ArrayDeque;
import java.util.concurrent.locks.LockSupport;
import org.wavemu.emulator.compile.CompilerThread;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.wave.Group;
import org.wavemu.emulator.wave.Wave;

/**
 * Runs groups on one host thread, each to its end. A group that spins on memory may be waiting for
 * one that has not started, as it could on hardware, so it is set aside while others run.
 */
final class Worker implements Runnable {
  /** How many instructions a wave runs before the others of its group get their turn. */
  private static final int TURN = 20_000;

  private static final int MOST_RESIDENT_GROUPS = 2048;
  private static final int LONGEST_CLAIM = 64;

  private static final long NAP_NANOS = 500_000;

  private final Dispatch dispatch;
  private final Faults faults;
  private final int workers;
  private final boolean givesWay;
  private final long stepLimit;
  private final ArrayDeque<Resident> setAside = new ArrayDeque<>();
  private final ArrayDeque<Resident> spare = new ArrayDeque<>();
  private long nextClaimed;
  private long claimEnd;

  /** Instructions that the dispatch has not been told of. */
  private long untold;

  /** Instructions spent spinning, in all and since any thread last did anything else. */
  private long spun;

  private long spunInVain;
  private long lastTotal;

  private static final class Resident {
    final Group group;
    long number;

    Resident(Group group) {
      this.group = group;
    }
  }

  /** One of {@code workers}, numbered from 0. */
  Worker(Dispatch dispatch, Faults faults, int number, int workers) {
    // Only the worker that takes the last core does.
    this.givesWay = number > 0 && number == Runtime.getRuntime().availableProcessors() - 1;
    this.dispatch = dispatch;
    this.faults = faults;
    this.workers = workers;
    this.stepLimit = dispatch.launch().stepLimit();
  }

  @Override
  public void run() {
    try {
      boolean more = true;
      while (more || !setAside.isEmpty()) {
        more = more && (setAside.size() == MOST_RESIDENT_GROUPS || startNext());
        if (!setAside.isEmpty()) {
          advance(setAside.remove());
        }
      }
      dispatch.addInstructions(untold + spun);
    } catch (RuntimeException | Error e) {
      faults.abandon();
      throw e;
    }
  }

  private boolean startNext() {
    if (nextClaimed == claimEnd) {
      tell();
      giveWayToCompiler();
      int count =
          Math.clamp(
              (dispatch.groupCount() - dispatch.claimed()) / (8L * workers), 1, LONGEST_CLAIM);
      nextClaimed = dispatch.claim(count);
      claimEnd = nextClaimed + count;
    }
    if (nextClaimed >= dispatch.groupCount() || faults.supersede(nextClaimed)) {
      return false;
    }
    Resident resident =
        spare.isEmpty() ? new Resident(dispatch.newGroup(faults::report)) : spare.pop();
    resident.number = nextClaimed++;
    dispatch.beginFirstWave(resident.group, resident.number);
    advance(resident);
    return true;
  }

  /** Interpreting is worth far less than the compiling that it would take a core from. */
  private void giveWayToCompiler() {
    while (givesWay
        && setAside.isEmpty()
        && CompilerThread.isBusy()
        && dispatch.claimed() < dispatch.groupCount()
        && !faults.stopped()) {
      LockSupport.parkNanos(NAP_NANOS);
    }
  }

  /** Runs a group until it ends, faults, or only spins. */
  private void advance(Resident resident) {
    Group group = resident.group;
    try {
      while (!group.ended()) {
        if (faults.supersede(resident.number)) {
          return;
        }
        if (!round(group, resident.number)) {
          setAside(resident);
          return;
        }
      }
      dispatch.end(group);
      spare.push(resident);
    } catch (FaultException e) {
      faults.stop(resident.number, e.fault());
    }
  }

  /** Gives each wave a turn, and tells whether any did more than spin. */
  private boolean round(Group group, long number) {
    boolean ran = false;
    boolean progressed = false;
    for (int i = 0; i < group.waveCount(); i++) {
      Wave wave = group.wave(i);
      if (wave.status() == Wave.Status.NEW) {
        dispatch.beginInTurn(wave);
      }
      wave.resume();
      if (wave.status() == Wave.Status.READY) {
        ran = true;
        progressed |= turn(wave, number);
      }
    }
    if (!ran) {
      throw GroupFaults.deadlock(group);
    }
    if (group.executed() > stepLimit) {
      throw GroupFaults.stepLimit(group, stepLimit);
    }
    return progressed;
  }

  /**
   * A wave may have read an undefined value only because it ran before the wave that writes it. So
   * that fault ends just the one wave, and the others get their chance to show a race.
   */
  private void runOrRetire(Wave wave, long group) {
    try {
      dispatch.blocks().run(wave, Math.min(TURN, stepLimit + 1));
    } catch (FaultException e) {
      if (e.fault().kind() != FaultKind.UNINITIALIZED || wave.status() != Wave.Status.READY) {
        throw e;
      }
      faults.stopUnlessRace(group, e.fault());
      wave.end();
    }
  }

  private boolean turn(Wave wave, long group) {
    long before = wave.executed();
    runOrRetire(wave, group);
    long count = wave.executed() - before;
    if (wave.status() == Wave.Status.SPINNING) {
      spun += count;
      spunInVain += count;
      return false;
    }
    untold += count;
    if (untold > TURN) {
      tell();
    }
    return true;
  }

  private void setAside(Resident resident) {
    long total = tell();
    if (total != lastTotal) {
      lastTotal = total;
      spunInVain = 0;
    }
    // After a fault, what this group waits for may never come.
    if (spunInVain > TURN && faults.stopped()) {
      return;
    }
    if (spunInVain > stepLimit) {
      throw GroupFaults.stepLimit(resident.group, stepLimit);
    }
    setAside.add(resident);
  }

  private long tell() {
    long total = dispatch.addInstructions(untold);
    untold = 0;
    return total;
  }
}
