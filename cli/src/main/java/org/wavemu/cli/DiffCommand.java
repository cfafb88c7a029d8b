package org.wavemu.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.run.Builds;
import org.wavemu.emulator.run.Difference;
import org.wavemu.kernels.cases.Case;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "diff",
    description = "Runs two builds of one kernel on the same inputs, and shows where they part.",
    footer = {
      "%nA and B are each FILE, FILE@SETTINGS, or @SETTINGS for the case's own program. Settings"
          + " are",
      "separated by commas: a target, wave32, wave64, O0 to O3, clang=PATH, or a flag such as"
          + " -DN=4.",
      "The inputs come from a case file, or from --global, --local and ARGs as in 'wavemu run'.",
      "%nExamples:",
      "  wavemu diff examples/saxpy.hsaco examples/saxpy.cl@gfx900,O0 examples/saxpy.case.toml",
      "  wavemu diff @O0 @O3,wave64 examples/saxpy.case.toml --source examples/saxpy.cl"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class DiffCommand implements Callable<Integer> {
  /** Tells {@code git bisect run} to skip a commit. */
  private static final int CANNOT_TELL = 125;

  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "A", description = "The build to trust.")
  private String first;

  @Parameters(index = "1", paramLabel = "B", description = "The build to try.")
  private String second;

  @Parameters(index = "2..*", paramLabel = "CASE | ARG", description = "The inputs.")
  private List<String> inputs = new ArrayList<>();

  @Option(
      names = "--source",
      paramLabel = "FILE",
      description = "The program of each side that names none.")
  private @Nullable Path source;

  @Option(
      names = "--bisect",
      description = "For git bisect run: exits with 125 if a side cannot be built or A faults.")
  private boolean bisect;

  @Option(
      names = "--reduce",
      description = "For llvm-reduce: exits with 0 only if A runs clean and B faults or differs.")
  private boolean reduce;

  @Mixin private LaunchMixin launch;
  @Mixin private BuildMixin build;
  @Mixin private RunMixin run;
  @Mixin private ToleranceMixin tolerance;

  @Override
  public Integer call() {
    DiffSide a = DiffSide.parse(first);
    DiffSide b = DiffSide.parse(second);
    Case given = inputsOf(a, b);
    Builds forA = a.apply(build.builds());
    Builds forB = b.apply(build.builds());
    Options options = run.options();
    PrintWriter err = spec.commandLine().getErr();
    var running = new AtomicReference<Supplier<String>>(() -> "compiling");
    Difference difference;
    try (var _ = new Progress(err, () -> List.of(Objects.requireNonNull(running.get()).get()))) {
      difference =
          Difference.between(
              given,
              a.build(forA, given, source),
              b.build(forB, given, source),
              options,
              tolerance.tolerance().orElse(null),
              loaded -> running.set(loaded::progress));
    } catch (InputException e) {
      if (!bisect) {
        throw e;
      }
      err.println("wavemu: " + Terminal.plain(String.valueOf(e.getMessage())));
      return CANNOT_TELL;
    }
    spec.commandLine().getOut().println(Terminal.plain(difference.text()));
    return switch (difference.kind()) {
      case NONE -> reduce ? Main.FAILURE : 0;
      case B_PARTS -> reduce ? 0 : Main.FAILURE;
      case A_FAULTS -> bisect ? CANNOT_TELL : Main.FAILURE;
    };
  }

  private Case inputsOf(DiffSide a, DiffSide b) {
    if (!inputs.isEmpty() && LaunchMixin.isCaseFile(Path.of(inputs.getFirst()))) {
      return launch.toCase(Path.of(inputs.getFirst()), inputs.subList(1, inputs.size()));
    }
    Path file =
        Stream.of(a.file(), b.file(), source)
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow(() -> new InputException("name a case file, or a program"));
    return launch.toCase(file, inputs);
  }
}
