package org.wavemu.cli;

import org.wavemu.decoder.InputException;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.dispatch.Tier;
import picocli.CommandLine.Option;

/** The options that say how kernels are run and checked. */
final class RunMixin {
  private static final int MOST_THREADS = 1024;

  @Option(
      names = "--check",
      paramLabel = "all|basic",
      description =
          "basic leaves out race and uninitialized, which need shadow memory. Default: all.")
  private Options.Checks checks = Options.Checks.ALL;

  @Option(
      names = "--all-faults",
      description = "Lists every distinct fault instead of stopping at the first.")
  private boolean allFaults;

  @Option(names = "--threads", paramLabel = "N", description = "Host threads. Default: all cores.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--tier",
      paramLabel = "TIER",
      description = "adaptive (the default), interpreted or compiled. Only the speed differs.")
  private Tier tier = Tier.ADAPTIVE;

  Options options() {
    if (threads < 1 || threads > MOST_THREADS) {
      throw new InputException("--threads takes 1 to " + MOST_THREADS);
    }
    return Options.defaults()
        .withChecks(checks)
        .withAllFaults(allFaults)
        .withThreads(threads)
        .withTier(tier);
  }
}
