package org.wavemu.kernels.cases;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.Spelling;
import org.wavemu.kernels.io.InputFiles;

/**
 * What a case file says.
 *
 * @param directory where the case's relative paths start
 * @param basicChecksOnly whether the kernel races by design, so that the shadow checks stay off
 * @param steps the most wave-instructions for one work-group
 */
public record Case(
    Path directory,
    Path source,
    Validity validity,
    List<String> flags,
    boolean basicChecksOnly,
    long steps,
    Map<String, Buffer> buffers,
    List<CaseLaunch> launches,
    Expectations expect) {
  public static final String SUFFIX = ".case.toml";
  public static final long DEFAULT_STEPS = 200_000_000;

  /** Parsing takes some hundreds of times the size of the text. */
  private static final int LARGEST_FILE =
      (int) Math.min(4 << 20, Runtime.getRuntime().maxMemory() / 256);

  /**
   * Reads a case file.
   *
   * @throws InputException with the file and line of a mistake
   */
  public static Case read(Path file) {
    String text = InputFiles.readText(file, LARGEST_FILE);
    return new CaseReader(Objects.requireNonNullElse(file.getParent(), Path.of("")))
        .read(Node.parse(text, file.toString()));
  }

  /** Reads the text of a case that is in no file, so that messages name no line. */
  public static Case parse(String text, Path directory) {
    return new CaseReader(directory).read(Node.parse(text, ""));
  }

  /** The case files at or under these paths, sorted, each once. */
  public static List<Path> find(List<Path> paths) {
    return CaseFinder.find(paths);
  }

  /** The buffer with a name that a user gave. */
  public Buffer buffer(String name) {
    Buffer buffer = buffers.get(name);
    if (buffer == null) {
      throw new InputException(
          "no buffer is named '" + name + "'" + Spelling.hint(name, buffers.keySet()));
    }
    return buffer;
  }

  /** The same case with another program. */
  public Case withSource(Path other) {
    return new Case(
        directory, other, validity, flags, basicChecksOnly, steps, buffers, launches, expect);
  }
}
