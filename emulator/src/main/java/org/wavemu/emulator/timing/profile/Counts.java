package org.wavemu.emulator.timing.profile;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.wavemu.emulator.timing.LaunchTiming;
import org.wavemu.emulator.timing.issue.Stall;
import org.wavemu.emulator.timing.issue.Unit;
import org.wavemu.emulator.timing.replay.Site;

/** What some instructions did, scaled from the replayed waves to the whole grid. */
public final class Counts {
  private final Map<Stall, Double> cycles = new EnumMap<>(Stall.class);
  private final Map<Integer, Double> served = new HashMap<>();
  private double runs;
  private double lanes;
  private double activeLanes;
  private double flops;
  private double lines;
  private double leastLines;
  private double ldsCycles;
  private double leastLdsCycles;

  Counts() {}

  void add(Site site, LaunchTiming launch) {
    double scale = launch.scale();
    for (Stall stall : Stall.values()) {
      cycles.merge(stall, scale * site.cycles(stall), Double::sum);
    }
    for (int level = 0; level <= launch.replay().bytes().size(); level++) {
      served.merge(level, scale * site.served(level), Double::sum);
    }
    Unit unit = site.op().unit();
    if (unit.isVectorAlu() || unit == Unit.VECTOR_MEMORY || unit == Unit.LDS) {
      lanes += scale * site.runs() * launch.code().layout().lanes();
      activeLanes += scale * site.activeLanes();
    }
    runs += scale * site.runs();
    flops += scale * site.activeLanes() * site.op().flopsPerLane();
    lines += scale * site.lines();
    leastLines += scale * site.leastLines();
    ldsCycles += scale * site.ldsCycles();
    leastLdsCycles += scale * site.leastLdsCycles();
  }

  public double runs() {
    return runs;
  }

  public double flops() {
    return flops;
  }

  /** The cycles of all waves together. */
  public double cycles() {
    return cycles.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  public double cycles(Stall stall) {
    return cycles.getOrDefault(stall, 0.0);
  }

  /** What the time went to, the largest part first. */
  public List<Stall> causes() {
    return Stream.of(Stall.values())
        .filter(stall -> cycles(stall) > 0)
        .sorted(Comparator.<Stall>comparingDouble(this::cycles).reversed())
        .toList();
  }

  /** The share of lanes that are active in vector instructions. */
  public OptionalDouble laneUse() {
    return ratio(activeLanes, lanes);
  }

  /** The cache lines that the bytes would fill, for each that was touched. */
  public OptionalDouble coalescing() {
    return ratio(leastLines, lines);
  }

  /** How many times longer LDS accesses take than they would without bank conflicts. */
  public OptionalDouble bankConflicts() {
    return ratio(ldsCycles, leastLdsCycles);
  }

  /** The share of loaded lines from the unit's own cache for 0, and otherwise from that level. */
  public OptionalDouble servedBy(int level) {
    return ratio(
        served.getOrDefault(level, 0.0),
        served.values().stream().mapToDouble(Double::doubleValue).sum());
  }

  double conflictCycles() {
    return ldsCycles - leastLdsCycles;
  }

  double excessLines() {
    return lines - leastLines;
  }

  private static OptionalDouble ratio(double part, double whole) {
    return whole == 0 ? OptionalDouble.empty() : OptionalDouble.of(part / whole);
  }
}
