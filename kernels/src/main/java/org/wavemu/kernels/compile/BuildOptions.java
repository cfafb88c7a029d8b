package org.wavemu.kernels.compile;

import java.nio.file.Path;
import java.util.List;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;

/**
 * How to compile a source file.
 *
 * @param optimization the level, 0 to 3
 * @param flags further flags for clang, which come last and win
 * @param directory where clang runs. Relative paths in the flags and in the line table start here
 */
public record BuildOptions(
    Target target, int waveSize, int optimization, List<String> flags, Path directory) {
  public static final String DEFAULT_TARGET = "gfx1100";

  public BuildOptions {
    if (!target.waveSizes().contains(waveSize)) {
      throw new InputException(target + " has no wave" + waveSize);
    }
    flags = List.copyOf(flags);
  }

  /** -O2 in the target's own wave size. */
  public static BuildOptions of(Target target) {
    return new BuildOptions(target, target.defaultWaveSize(), 2, List.of(), Path.of(""));
  }

  public BuildOptions withWaveSize(int size) {
    return new BuildOptions(target, size, optimization, flags, directory);
  }

  public BuildOptions withOptimization(int level) {
    return new BuildOptions(target, waveSize, level, flags, directory);
  }

  public BuildOptions withFlags(List<String> flags, Path directory) {
    return new BuildOptions(target, waveSize, optimization, flags, directory);
  }
}
