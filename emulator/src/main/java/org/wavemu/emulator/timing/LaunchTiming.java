package org.wavemu.emulator.timing;

import org.wavemu.emulator.timing.replay.Replay;
import org.wavemu.emulator.timing.trace.LaunchTrace;
import org.wavemu.emulator.timing.trace.Placement;
import org.wavemu.emulator.wave.Code;

/**
 * The prediction for one launch.
 *
 * @param cycles from the first group's dispatch to the last one's end, without launch overhead
 * @param scale how many instructions the whole grid runs for each that was replayed
 * @param extrapolated whether the busiest unit does more than what was replayed
 */
public record LaunchTiming(
    Code code,
    Placement placement,
    Replay replay,
    long cycles,
    double scale,
    boolean extrapolated) {
  /** Stretches a replay over the groups that were left out, and to the busiest unit's load. */
  static LaunchTiming of(LaunchTrace trace, Replay replay) {
    Placement placement = trace.placement();
    long leftOut = placement.groupsPerUnit() - placement.replayedGroups();
    double cycles = replay.cycles() + leftOut * replay.groupInterval();
    double load = (double) trace.load() * placement.groupsPerUnit() / placement.replayedGroups();
    return new LaunchTiming(
        trace.code(),
        placement,
        replay,
        Math.round(cycles * trace.busiestLoad() / load),
        trace.busiestLoad() * placement.activeUnits() / trace.load(),
        leftOut > 0 || trace.isCut());
  }
}
