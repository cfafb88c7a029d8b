package org.wavemu.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Skips a test that needs something that is not installed, but fails it when CI is set. */
public final class Installed {
  private Installed() {}

  /** The path of a program on the PATH. */
  public static String program(String name) {
    Optional<Path> found =
        Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getenv("PATH"))
            .map(directory -> Path.of(directory, name))
            .filter(Files::isExecutable)
            .findFirst();
    assume(found.isPresent(), name);
    return found.orElseThrow().toString();
  }

  public static void assume(boolean installed, String what) {
    if (installed) {
      return;
    }
    String reason = what + " is not installed";
    if (System.getenv("CI") != null) {
      throw new AssertionError(reason + ", and CI may skip no test for that");
    }
    System.err.println("Test skipped: " + reason);
    assumeTrue(installed, reason);
  }
}
