package org.wavemu.emulator.timing.trace;

import java.util.List;
import org.wavemu.emulator.wave.Code;

/**
 * What is kept of a launch.
 *
 * @param groups the waves of each group that one unit runs, in the order of their starts
 * @param busiestLoad the instructions that the busiest unit would run in the whole launch
 * @param load the instructions in {@code groups}
 */
public record LaunchTrace(
    Code code,
    List<TracedBlock> blocks,
    Placement placement,
    List<List<WaveTrace>> groups,
    double busiestLoad,
    long load,
    Census census) {
  /** Whether some wave ran for longer than was recorded. */
  public boolean isCut() {
    return groups.stream().flatMap(List::stream).anyMatch(WaveTrace::isCut);
  }
}
