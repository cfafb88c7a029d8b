package org.wavemu.emulator.run;

import java.nio.file.Path;
import org.wavemu.decoder.InputException;
import org.wavemu.kernels.cases.CaseLaunch;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.Kernel;

/**
 * A code object that a case runs.
 *
 * @param directory where the relative paths of its line table start
 */
public record Build(CodeObject object, Path directory) {
  /** The kernel that a launch names, or the only one if it names none. */
  public Kernel kernel(CaseLaunch launch) {
    try {
      return launch.kernel() == null ? object.onlyKernel() : object.kernel(launch.kernel());
    } catch (InputException e) {
      throw new InputException(launch.place() + e.getMessage(), e);
    }
  }
}
