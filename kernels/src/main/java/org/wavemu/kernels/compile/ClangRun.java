package org.wavemu.kernels.compile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.wavemu.decoder.InputException;
import org.wavemu.kernels.io.InputFiles;
import org.wavemu.kernels.io.OutputFiles;
import org.wavemu.kernels.object.CodeObject;

/** One run of clang, with its outputs in a temporary directory. */
final class ClangRun implements AutoCloseable {
  private static final int TIME_LIMIT_MINUTES = 10;
  private static final int MOST_BYTES_READ = 1 << 30;

  /** Clang says this of an unused copy that it makes of each kernel with LDS. */
  private static final Pattern NEEDLESS_WARNING =
      Pattern.compile(
          "(?m)^.*warning: .*local memory global used by non-kernel function.*\\R"
              + "(^[ \\d]+\\|.*\\R)*|^\\d+ warnings? generated.*\\R");

  private final Path clang;
  private final Path directory;
  private final Path scratch;

  ClangRun(Path clang, Path directory) throws IOException {
    this.clang = clang;
    this.directory = directory;
    this.scratch = Files.createTempDirectory("wavemu");
  }

  /**
   * What came of a run that succeeded.
   *
   * @param includes the user's files that the source included, as clang named them
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Result(byte[] codeObject, List<String> includes, String warnings) {}

  Result compile(Language language, List<String> arguments, Map<String, String> headers)
      throws IOException {
    headers.forEach((name, text) -> OutputFiles.write(scratch.resolve(name), text));
    List<String> command = new ArrayList<>(List.of(clang.toString(), "-fno-crash-diagnostics"));
    command.addAll(List.of("-o", scratch + "/out", "-fdebug-prefix-map=" + scratch + "=wavemu"));
    if (language.isPreprocessed()) {
      // The driver drops -MMD when it compiles HIP for the device alone.
      for (String option : List.of("-MT", "out", "-dependency-file", scratch + "/includes")) {
        command.addAll(List.of("-Xclang", option));
      }
    }
    for (String argument : arguments) {
      command.add(argument.replace(ClangCommand.SUPPORT, scratch.toString()));
    }
    boolean succeeded = run(command);
    // Only a program that calls printf gets the allocator, which would else be dead code in all.
    if (!succeeded && language.isPreprocessed() && log().contains("symbol: __printf_alloc")) {
      command.addAll(List.of("-include", scratch + "/" + SupportHeaders.PRINTF_ALLOC));
      succeeded = run(command);
    }
    if (succeeded && language.isPreprocessed() && isMiscompiled(arguments)) {
      command.addAll(NullApertureLoads.CURE);
      succeeded = run(command);
    }
    if (!succeeded) {
      throw new InputException(clang.getFileName() + " failed:\n" + log() + advice(log()));
    }
    return new Result(output(), language.isPreprocessed() ? includes() : List.of(), log());
  }

  private byte[] output() {
    return InputFiles.read(scratch.resolve("out"), MOST_BYTES_READ);
  }

  /** A version that the user chose stays. */
  private boolean isMiscompiled(List<String> arguments) {
    return arguments.stream().noneMatch(flag -> flag.startsWith("-mcode-object-version"))
        && NullApertureLoads.occurIn(CodeObject.parse(output(), clang + "'s output"));
  }

  private static String advice(String log) {
    return log.contains("\"ld.lld\" doesn't exist") || log.contains("\"lld\" doesn't exist")
        ? "\nlinking needs lld; " + Toolchain.INSTALL
        : "";
  }

  private boolean run(List<String> command) throws IOException {
    var builder = new ProcessBuilder(command).directory(directory.toAbsolutePath().toFile());
    builder.environment().put("TMPDIR", scratch.toString());
    Process process =
        builder.redirectErrorStream(true).redirectOutput(scratch.resolve("log").toFile()).start();
    try {
      process.getOutputStream().close();
      if (!process.waitFor(TIME_LIMIT_MINUTES, TimeUnit.MINUTES)) {
        throw new InputException(
            "the compiler was stopped after " + TIME_LIMIT_MINUTES + " minutes");
      }
      return process.exitValue() == 0;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    } finally {
      process.destroyForcibly();
    }
  }

  private String log() {
    String log = InputFiles.readText(scratch.resolve("log"), MOST_BYTES_READ);
    return NEEDLESS_WARNING.matcher(log).replaceAll("").stripTrailing();
  }

  /** Reads the makefile rule that clang wrote. */
  private List<String> includes() {
    String rule = InputFiles.readText(scratch.resolve("includes"), MOST_BYTES_READ);
    return Pattern.compile("(?<!\\\\)\\s+")
        .splitAsStream(rule.substring("out:".length()).replace("\\\n", " ").strip())
        .map(name -> name.replaceAll("\\\\([ #])", "$1").replace("$$", "$"))
        .filter(name -> !name.startsWith(scratch.toString()) && !name.endsWith(".bc"))
        .toList();
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.walk(scratch)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
