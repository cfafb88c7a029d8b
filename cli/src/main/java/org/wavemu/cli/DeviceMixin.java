package org.wavemu.cli;

import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.timing.TimingOptions;
import org.wavemu.emulator.timing.device.Gpus;
import picocli.CommandLine.Option;

/** The options that say what the cycle model predicts for. */
final class DeviceMixin {
  @Option(
      names = "--device",
      paramLabel = "NAME|FILE",
      description = "The GPU to time on; see 'wavemu devices'. Default: one for each target.")
  private @Nullable String device;

  @Option(
      names = "--cold",
      description = "Times with empty caches, and not as after an earlier run.")
  private boolean cold;

  boolean isUsed() {
    return device != null || cold;
  }

  TimingOptions options() {
    return new TimingOptions(device == null ? null : Gpus.find(device), !cold);
  }
}
