package org.wavemu.emulator.run;

import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.target.Target;

/**
 * A target and a wave size that a case is asked to run in.
 *
 * @param objection why it cannot, if so
 */
public record Variant(Target target, int waveSize, @Nullable String objection) {
  @Override
  public String toString() {
    return target + " wave" + waveSize;
  }
}
