package org.wavemu.cli;

import static org.wavemu.kernels.cases.StartingCase.quote;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.kernels.cases.Case;
import picocli.CommandLine.Option;

/** The options that describe one launch without a case file. */
final class LaunchMixin {
  @Option(
      names = "--kernel",
      paramLabel = "K",
      description = "The kernel, if the file has several.")
  private @Nullable String kernel;

  @Option(names = "--global", paramLabel = "X[,Y[,Z]]", description = "Work-items in all.")
  private @Nullable String global;

  @Option(
      names = "--grid",
      paramLabel = "X[,Y[,Z]]",
      description = "Work-groups, in place of --global.")
  private @Nullable String grid;

  @Option(
      names = {"--local", "--block"},
      paramLabel = "X[,Y[,Z]]",
      description = "Work-items in a work-group.")
  private @Nullable String local;

  @Option(names = "--shared", paramLabel = "BYTES", description = "Dynamic LDS.")
  private @Nullable String shared;

  @Option(
      names = "--stack",
      paramLabel = "BYTES",
      description = "Each work-item's dynamic stack. Default: 8192.")
  private @Nullable String stack;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "Most wave-instructions for one work-group. Default: 2e8.")
  private @Nullable String steps;

  static boolean isCaseFile(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".toml");
  }

  /** The case in a case file, or the case of this launch of any other file. */
  Case toCase(Path file, List<String> args) {
    return toCase(file, args, "");
  }

  /** The same, with these entries under {@code [expect]}. */
  Case toCase(Path file, List<String> args, String expectations) {
    if (isCaseFile(file)) {
      if (!args.isEmpty()
          || !expectations.isEmpty()
          || Stream.of(kernel, global, grid, local, shared, stack, steps)
              .anyMatch(Objects::nonNull)) {
        throw new InputException(file + " describes its own launches, and takes no arguments");
      }
      return Case.read(file);
    }
    if ((global == null) == (grid == null) || local == null) {
      throw new InputException("give --global (or --grid) and --local, or a case file");
    }
    var syntax = new ArgumentSyntax(args);
    String text =
        "source = "
            + quote(file.toString())
            + "\n"
            + scalar("steps", steps)
            + "[buffers]\n"
            + syntax.buffers()
            + "[[launch]]\n"
            + (kernel == null ? "" : "kernel = " + quote(kernel) + "\n")
            + sizes("global", global)
            + sizes("grid", grid)
            + sizes("local", local)
            + scalar("shared", shared)
            + scalar("stack", stack)
            + "args = "
            + syntax.arguments()
            + "\n[expect]\n"
            + expectations;
    return Case.parse(text, Path.of(""));
  }

  private static String sizes(String key, @Nullable String list) {
    return list == null ? "" : key + " = " + ArgumentSyntax.numbers(list) + "\n";
  }

  private static String scalar(String key, @Nullable String value) {
    return value == null ? "" : key + " = " + ArgumentSyntax.number(value) + "\n";
  }
}
