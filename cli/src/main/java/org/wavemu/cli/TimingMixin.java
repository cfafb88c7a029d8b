package org.wavemu.cli;

import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.timing.TimingOptions;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that turn the cycle model on. */
final class TimingMixin {
  @Option(
      names = "--timing",
      description = "Also predicts the time on a GPU. --device and --cold imply it.")
  private boolean timing;

  @Mixin private DeviceMixin device = new DeviceMixin();

  /** Null when nothing is to be timed. */
  @Nullable TimingOptions options() {
    return timing || device.isUsed() ? device.options() : null;
  }
}
