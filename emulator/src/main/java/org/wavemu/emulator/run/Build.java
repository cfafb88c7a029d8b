package org.wavemu.emulator.run;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import org.wavemu.decoder.InputException;
import org.wavemu.kernels.cases.CaseLaunch;
import org.wavemu.kernels.dwarf.SourceLine;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.Kernel;

/**
 * A code object that a case runs.
 *
 * @param directory where the relative paths of its line table start
 */
public record Build(CodeObject object, Path directory) {
  /** The source line of an instruction, with a path that opens from the current directory. */
  public Optional<SourceLine> sourceLine(int pc) {
    try {
      return object
          .lines()
          .at(pc)
          .map(at -> new SourceLine(fromHere(at.file()), at.line(), at.column()));
    } catch (InputException | InvalidPathException _) {
      return Optional.empty(); // damaged debug information must not hide the fault
    }
  }

  private String fromHere(String file) {
    Path here = Path.of("").toAbsolutePath();
    Path path = here.resolve(directory).resolve(file).normalize();
    return (path.startsWith(here) ? here.relativize(path) : path).toString();
  }

  /** The kernel that a launch names, or the only one if it names none. */
  public Kernel kernel(CaseLaunch launch) {
    try {
      return launch.kernel() == null ? object.onlyKernel() : object.kernel(launch.kernel());
    } catch (InputException e) {
      throw new InputException(launch.place() + e.getMessage(), e);
    }
  }
}
