package org.wavemu.emulator;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.wavemu.emulator.dispatch.Tier;
import org.wavemu.emulator.lowering.Monitor;
import org.wavemu.emulator.wave.Code;

/**
 * How a device runs kernels.
 *
 * @param threads the most host threads for one launch; with 1, a run is fully repeatable
 * @param allFaults whether to list every distinct fault, where the kernel can go on after one
 * @param monitors makers of further monitors, each called once for a kernel
 */
public record Options(
    Checks checks,
    int threads,
    Tier tier,
    boolean allFaults,
    List<Function<Code, Monitor>> monitors) {
  /** Which faults are looked for. */
  public enum Checks {
    /** Only bounds and limits, without which a kernel cannot run. For measuring the others. */
    NONE,
    /** All but {@code race} and {@code uninitialized}, which need shadow memory. */
    BASIC,
    ALL
  }

  /** All checks, on all cores. */
  public static Options defaults() {
    return new Options(
        Checks.ALL, Runtime.getRuntime().availableProcessors(), Tier.ADAPTIVE, false, List.of());
  }

  public Options withChecks(Checks chosen) {
    return new Options(chosen, threads, tier, allFaults, monitors);
  }

  public Options withThreads(int count) {
    return new Options(checks, count, tier, allFaults, monitors);
  }

  public Options withTier(Tier chosen) {
    return new Options(checks, threads, chosen, allFaults, monitors);
  }

  public Options withAllFaults(boolean all) {
    return new Options(checks, threads, tier, all, monitors);
  }

  public Options withMonitor(Function<Code, Monitor> maker) {
    var more = new ArrayList<>(monitors);
    more.add(maker);
    return new Options(checks, threads, tier, allFaults, List.copyOf(more));
  }
}
