package org.wavemu.emulator.meaning;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.target.Target;

/** Lists the opcodes that waves reach, a line each, in the file that a system property names. */
final class CoverageLog {
  private static final @Nullable String FILE = System.getProperty("wavemu.coverage.log");
  private static final Set<String> LOGGED = ConcurrentHashMap.newKeySet();

  private CoverageLog() {}

  static void reached(Target target, Instruction instruction) {
    if (FILE == null) {
      return;
    }
    for (Instruction half = instruction; half != null; half = half.second()) {
      String line = target.generation() + " " + half.name() + "\n";
      try {
        if (LOGGED.add(line)) {
          Files.writeString(
              Path.of(FILE), line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
