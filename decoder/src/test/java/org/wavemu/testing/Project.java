package org.wavemu.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Files of the source tree. */
public final class Project {
  private Project() {}

  /** A path relative to the project's root, such as {@code corpus/opencl}. */
  public static Path path(String relative) {
    Path directory = Path.of("").toAbsolutePath();
    while (!Files.isDirectory(directory.resolve("corpus"))) {
      directory = Objects.requireNonNull(directory.getParent(), "run tests inside the project");
    }
    return directory.resolve(relative).normalize();
  }
}
