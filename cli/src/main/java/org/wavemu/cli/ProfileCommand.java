package org.wavemu.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.wavemu.cli.profile.Comparison;
import org.wavemu.cli.profile.HtmlReport;
import org.wavemu.cli.profile.PerfettoTrace;
import org.wavemu.cli.profile.Profile;
import org.wavemu.cli.profile.TextReport;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.run.Build;
import org.wavemu.emulator.run.Builds;
import org.wavemu.emulator.run.LoadedCase;
import org.wavemu.kernels.cases.Case;
import org.wavemu.kernels.io.OutputFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "profile",
    description = "Predicts a kernel's cycles on a GPU, and shows where they go.",
    footer = {
      "%nFILE and the ARGs are those of 'wavemu run'. B is written as in 'wavemu diff'.",
      "%nExamples:",
      "  wavemu profile examples/transpose.case.toml --html profile.html",
      "  wavemu profile examples/saxpy.cl --global 65536 --local 256 2 f32x65536 f32x65536 65536",
      "  wavemu profile examples/saxpy.case.toml --against examples/saxpy.cl@O0"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ProfileCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "FILE", description = "A program, or a case file.")
  private Path file;

  @Parameters(index = "1..*", paramLabel = "ARG", description = "The kernel's arguments.")
  private List<String> args = new ArrayList<>();

  @Option(
      names = "--against",
      paramLabel = "B",
      description =
          "Compares with another build on the same inputs: FILE, FILE@SETTINGS or @SETTINGS.")
  private @Nullable String against;

  @Option(names = "--html", paramLabel = "FILE", description = "Writes the report as one page.")
  private @Nullable Path html;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "Writes the waves as JSON for Perfetto.")
  private @Nullable Path trace;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "How many source lines and instructions to list; 0 for all. Default: 12.")
  private int top = 12;

  @Mixin private DeviceMixin device;
  @Mixin private LaunchMixin launch;
  @Mixin private BuildMixin build;
  @Mixin private RunMixin run;

  @Override
  public Integer call() {
    if (top < 0) {
      throw new InputException("--top takes 0 or more");
    }
    Case given = launch.toCase(file, args);
    Builds builds = build.builds();
    Optional<Profile> first = profile(file.toString(), given, build.of(given));
    if (first.isEmpty()) {
      return Main.FAILURE;
    }
    if (trace != null) {
      OutputFiles.write(trace, PerfettoTrace.of(first.get()));
    }
    if (against == null) {
      show(
          TextReport.of(first.get(), top == 0 ? Integer.MAX_VALUE : top),
          () -> HtmlReport.of(first.get()));
      return 0;
    }
    DiffSide side = DiffSide.parse(against);
    Path other = side.file();
    Case inputs = other != null && LaunchMixin.isCaseFile(other) ? Case.read(other) : given;
    Optional<Comparison> comparison =
        profile(against, inputs, side.build(side.apply(builds), given, null))
            .map(second -> new Comparison(first.get(), second));
    comparison.ifPresent(both -> show(both.text(), () -> HtmlReport.of(both)));
    return comparison.isPresent() ? 0 : Main.FAILURE;
  }

  /** Runs a build. If it faults, that is printed and there is no profile. */
  private Optional<Profile> profile(String title, Case given, Build built) {
    PrintWriter err = spec.commandLine().getErr();
    var loaded = new LoadedCase(given, built, run.options(), device.options());
    List<Fault> faults;
    try (var _ = new Progress(err, () -> List.of(loaded.progress()))) {
      faults = loaded.launchAll();
    }
    faults.forEach(fault -> err.println(Terminal.plain(loaded.report(fault).text())));
    return loaded
        .cycleModel()
        .filter(_ -> faults.isEmpty())
        .map(model -> Profile.of(title, model.profile(), built));
  }

  private void show(String text, Supplier<String> page) {
    spec.commandLine().getOut().print(Terminal.plain(text));
    if (html != null) {
      OutputFiles.write(html, page.get());
    }
  }
}
