package org.wavemu.emulator.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.CodeObjects;
import org.wavemu.kernels.object.Kernel;
import org.wavemu.testing.Project;

/**
 * No path through compiled code raises an alarm, whether or not a case takes it. {@code
 * -Dwavemu.paths=FILE} tries any other code object, bundle or library.
 */
class CompiledPathsTest {
  static List<Path> files() throws IOException {
    String chosen = System.getProperty("wavemu.paths");
    if (chosen != null) {
      return List.of(Path.of(chosen));
    }
    try (Stream<Path> all = Files.walk(Project.path("corpus/triton"))) {
      return all.filter(file -> file.toString().endsWith(".hsaco")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("files")
  void raisesNoAlarm(Path file) {
    int instructions = 0;
    for (Target target : CodeObjects.targetsIn(file)) {
      for (CodeObject object : CodeObjects.readAll(file, target)) {
        byte[] image = object.imageAt(0);
        for (Kernel kernel : object.kernels()) {
          var paths = new Paths(object.target(), kernel.waveSize(), image);
          int entry = (int) kernel.entry() + kernel.descriptor().preloadPrologueBytes();
          assertThat(paths.suspicions(entry, (int) object.endOfCodeAt(kernel.entry())))
              .extracting(paths::describe)
              .isEmpty();
          instructions += paths.instructions();
        }
      }
    }
    assertThat(instructions).isPositive();
  }
}
