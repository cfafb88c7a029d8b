package org.wavemu.emulator.timing;

import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.device.Gpus;

/**
 * What launches are timed on.
 *
 * @param gpu null for each target's default
 * @param warm whether the caches start as the same launches leave them, or else empty
 */
public record TimingOptions(@Nullable Gpu gpu, boolean warm) {
  public static final TimingOptions DEFAULT = new TimingOptions(null, true);

  public Gpu gpuFor(Target target) {
    Gpu chosen = gpu != null ? gpu : Gpus.forTarget(target);
    chosen.requireFit(target);
    return chosen;
  }
}
