package org.wavemu.kernels.dwarf;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.wavemu.decoder.InputException;
import org.wavemu.kernels.elf.ByteReader;
import org.wavemu.kernels.io.InputFiles;

/** The text of the source files that a line table names, where they are still to be found. */
public final class SourceFiles {
  private static final int MOST_BYTES = 16 << 20;

  private final Map<String, List<String>> lines = new HashMap<>();

  /** A line without its indentation and control characters. */
  public Optional<String> text(SourceLine source) {
    return verbatim(source).map(line -> ByteReader.printable(line.strip().replace('\t', ' ')));
  }

  /** A line as the file has it. */
  public Optional<String> verbatim(SourceLine source) {
    List<String> file = lines.computeIfAbsent(source.file(), SourceFiles::read);
    return source.line() < 1 || source.line() > file.size()
        ? Optional.empty()
        : Optional.of(file.get(source.line() - 1));
  }

  private static List<String> read(String file) {
    try {
      return InputFiles.readText(Path.of(file), MOST_BYTES).lines().toList();
    } catch (InputException | InvalidPathException unavailable) {
      return List.of();
    }
  }
}
