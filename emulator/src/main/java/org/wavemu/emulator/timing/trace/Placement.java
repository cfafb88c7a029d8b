package org.wavemu.emulator.timing.trace;

import java.util.List;
import java.util.stream.LongStream;
import org.wavemu.decoder.target.ComputeUnit;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Occupancy;
import org.wavemu.decoder.target.ResourceUse;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.dispatch.Launch;
import org.wavemu.emulator.fault.GroupId;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.device.Parameter;
import org.wavemu.kernels.abi.Grid;

/**
 * How a launch's work-groups are dealt to a GPU's units: compute units, or in WGP mode work-group
 * processors. Group {@code g} goes to unit {@code g % units}.
 */
public record Placement(Grid grid, Occupancy occupancy, ComputeUnit unit, int units) {
  /** A unit is replayed until it has been filled this many times. */
  private static final int ROUNDS = 8;

  private static final int MOST_CANDIDATES = 3;

  static Placement of(Gpu gpu, Target target, Launch launch, int ldsBytes) {
    int groupSize = (int) launch.grid().local().volume();
    ResourceUse use = launch.kernel().resourceUse(groupSize, ldsBytes);
    boolean pairs = use.wgpMode() && target.has(Feature.WGP_MODE);
    return new Placement(
        launch.grid(),
        new Occupancy(target, use),
        ComputeUnit.of(target, use.wgpMode()),
        gpu.whole(Parameter.COMPUTE_UNITS) / (pairs ? 2 : 1));
  }

  public long groups() {
    return grid.groupCount();
  }

  public int wavesPerGroup() {
    return occupancy.use().wavesPerGroup();
  }

  /** How many groups a unit holds at once. */
  public int residentGroups() {
    return Math.max(1, occupancy.groupsPerComputeUnit());
  }

  /** How many groups the busiest units run. */
  public long groupsPerUnit() {
    return Math.ceilDiv(groups(), units);
  }

  /** How many units work as hard as the busiest, on average. */
  public double activeUnits() {
    return (double) groups() / groupsPerUnit();
  }

  /** How many of the busiest unit's groups are replayed. */
  public int replayedGroups() {
    return (int) Math.min(groupsPerUnit(), (long) ROUNDS * residentGroups());
  }

  /**
   * The groups to record, for each of a few of the busiest units. They lie apart, so that one of
   * them is likely to have a typical load.
   */
  List<long[]> candidates() {
    long perUnit = groupsPerUnit();
    long busiest = groups() - (perUnit - 1) * units;
    int count = replayedGroups();
    return LongStream.of(busiest / 2, 0, busiest - 1)
        .distinct()
        .limit(count < perUnit ? 1 : MOST_CANDIDATES)
        .mapToObj(first ->
            LongStream.range(0, count)
                .map(i -> first + (2 * i + 1) * perUnit / (2L * count) * units)
                .toArray())
        .toList();
  }

  long numberOf(GroupId id) {
    long row = Integer.toUnsignedLong(id.z()) * grid.groups(1) + Integer.toUnsignedLong(id.y());
    return row * grid.groups(0) + Integer.toUnsignedLong(id.x());
  }
}
