package org.wavemu.kernels.cases;

import java.util.List;
import java.util.Optional;
import org.wavemu.decoder.target.Target;

/**
 * Where a case is valid. An empty list of targets or wave sizes allows all.
 *
 * @param except names of targets and of families
 */
public record Validity(List<Target> targets, List<String> except, List<Integer> waveSizes) {
  /** Why the case is not valid on a target in a wave size, or nothing if it is. */
  public Optional<String> objection(Target target, int waveSize) {
    if (!targets.isEmpty() && targets.stream().noneMatch(listed -> listed.canRun(target))) {
      return Optional.of(target + " is not one of the case's targets");
    }
    if (except.contains(target.name()) || except.contains(target.family())) {
      return Optional.of("the case excepts " + target);
    }
    if (!target.waveSizes().contains(waveSize)) {
      return Optional.of(target + " has no wave" + waveSize);
    }
    if (!waveSizes.isEmpty() && !waveSizes.contains(waveSize)) {
      return Optional.of("the case is not valid in wave" + waveSize);
    }
    return Optional.empty();
  }
}
