package org.wavemu.emulator.run;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.timing.Estimate;

/**
 * The result of one case on one target in one wave size.
 *
 * @param seconds the host's time in the launches alone, and the best of the repeats
 * @param estimate the time on the device, if the case was timed
 */
public record CaseResult(
    Path file,
    Variant variant,
    Verdict verdict,
    long waveInstructions,
    double seconds,
    @Nullable Estimate estimate) {

  /** The result of a case that launched nothing. */
  static CaseResult unrun(Path file, Variant variant, Verdict verdict) {
    return new CaseResult(file, variant, verdict, 0, 0, null);
  }
}
