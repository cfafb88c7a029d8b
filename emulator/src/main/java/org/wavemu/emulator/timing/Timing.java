package org.wavemu.emulator.timing;

import java.util.List;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.device.Parameter;

/**
 * The prediction for a series of launches.
 *
 * @param warm whether the caches are as the same launches leave them
 */
public record Timing(Gpu gpu, boolean warm, List<LaunchTiming> launches) {
  /** Shader cycles from an event before the first launch to one after the last. */
  public long cycles() {
    return overheadCycles() + launches.stream().mapToLong(LaunchTiming::cycles).sum();
  }

  /** The part of {@link #cycles} in which no kernel runs. */
  public long overheadCycles() {
    double nanoseconds =
        gpu.get(Parameter.FIRST_LAUNCH_NS)
            + gpu.get(Parameter.NEXT_LAUNCH_NS) * Math.max(0, launches.size() - 1);
    return Math.round(nanoseconds * gpu.get(Parameter.CLOCK_MHZ) / 1000);
  }

  public double microseconds() {
    return gpu.microseconds((double) cycles());
  }

  public long groups() {
    return launches.stream().mapToLong(launch -> launch.placement().groups()).sum();
  }

  /** How many of the work-groups were replayed. */
  public long sampledGroups() {
    return launches.stream().mapToLong(launch -> launch.placement().replayedGroups()).sum();
  }

  /** The figures without the details, which are large. */
  public Estimate estimate() {
    boolean sampled =
        sampledGroups() < groups() || launches.stream().anyMatch(LaunchTiming::extrapolated);
    return new Estimate(
        gpu.name(), cycles(), microseconds(), warm, sampled, sampledGroups(), groups());
  }
}
