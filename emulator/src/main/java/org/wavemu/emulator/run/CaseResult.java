package org.wavemu.emulator.run;

import java.nio.file.Path;

/**
 * The result of one case on one target in one wave size.
 *
 * @param seconds the host's time in the launches alone, and the best of the repeats
 */
public record CaseResult(
    Path file, Variant variant, Verdict verdict, long waveInstructions, double seconds) {

  /** The result of a case that launched nothing. */
  static CaseResult unrun(Path file, Variant variant, Verdict verdict) {
    return new CaseResult(file, variant, verdict, 0, 0);
  }
}
