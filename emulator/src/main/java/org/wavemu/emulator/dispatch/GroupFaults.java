package org.wavemu.emulator.dispatch;

import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.wave.Group;
import org.wavemu.emulator.wave.Wave;

/** The faults of a group that does not come to its end. */
public final class GroupFaults {
  private GroupFaults() {}

  /** For a group in which every wave that has not ended waits at a barrier. */
  public static FaultException deadlock(Group group) {
    Wave wave = firstLive(group);
    int barrier = 0;
    while (group.barrier(barrier).waitingAt(wave) < 0) {
      barrier++;
    }
    String message =
        "every wave of the group waits at a barrier; this one has %d of the %d signals it needs"
            .formatted(group.barrier(barrier).signals(), group.barrier(barrier).expected());
    return new FaultException(
        wave.fault(FaultKind.DEADLOCK, group.barrier(barrier).waitingAt(wave), 0, message));
  }

  public static FaultException stepLimit(Group group, long limit) {
    Wave wave = firstLive(group);
    for (int i = group.waveCount() - 1; i >= 0; i--) {
      Wave.Status status = group.wave(i).status();
      wave = status == Wave.Status.READY || status == Wave.Status.SPINNING ? group.wave(i) : wave;
    }
    String message = "the work-group has not ended after " + limit + " wave-instructions";
    return new FaultException(
        wave.fault(FaultKind.STEP_LIMIT, wave.pc(), wave.exec(), message)
            .curedBy("if it is meant to run this long, raise the limit (`steps` in a case file)"));
  }

  private static Wave firstLive(Group group) {
    int index = 0;
    while (index + 1 < group.waveCount() && group.wave(index).status() == Wave.Status.ENDED) {
      index++;
    }
    return group.wave(index);
  }
}
