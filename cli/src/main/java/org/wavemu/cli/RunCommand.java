package org.wavemu.cli;

import static org.wavemu.kernels.cases.StartingCase.quote;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.wavemu.cli.report.Picture;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.run.Judge;
import org.wavemu.emulator.run.LoadedCase;
import org.wavemu.emulator.run.Verdict;
import org.wavemu.emulator.run.Verdict.Status;
import org.wavemu.kernels.cases.Case;
import org.wavemu.kernels.cases.Expectations.Contents;
import org.wavemu.kernels.data.ArrayFiles;
import org.wavemu.kernels.data.Elements;
import org.wavemu.kernels.data.Mismatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description = "Runs one launch, or a case file, and prints or saves the buffers.",
    footer = {
      ArgumentSyntax.HELP,
      "%nExamples:",
      "  wavemu run examples/saxpy.hsaco --global 8 --local 8 2.5 x=f32x8:iota y=f32x8:1 8",
      "  wavemu run examples/saxpy.cl --global 64 --local 64 2 f32x64:iota y=f32x8x8 64 --save"
          + " y=y.npy"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class RunCommand implements Callable<Integer> {
  private static final int MOST_SHOWN = 64;
  private static final int SHOWN_AT_EACH_END = 8;

  @Spec private CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "FILE",
      description = "A code object, bundle, host program, source file or case file.")
  private Path file;

  @Parameters(index = "1..*", paramLabel = "ARG", description = "The kernel's arguments.")
  private List<String> args = new ArrayList<>();

  @Mixin private LaunchMixin launch;
  @Mixin private BuildMixin build;
  @Mixin private RunMixin run;
  @Mixin private TimingMixin timing;

  @Option(names = "--print", paramLabel = "NAME", description = "Prints all of this buffer.")
  private List<String> printed = new ArrayList<>();

  @Option(
      names = "--save",
      paramLabel = "NAME=FILE",
      description = "Writes a buffer to a .npy file, or to a raw one with any other name.")
  private Map<String, Path> saved = new LinkedHashMap<>();

  @Option(
      names = "--png",
      paramLabel = "NAME=FILE",
      description = "Draws a 2D buffer, with its mismatches in red.")
  private Map<String, Path> drawn = new LinkedHashMap<>();

  @Option(
      names = "--expect",
      paramLabel = "NAME=FILE",
      description = "Compares a buffer with a file, or with values such as 1,2,3.")
  private Map<String, String> expected = new LinkedHashMap<>();

  @Mixin private ToleranceMixin tolerance;

  @Override
  public Integer call() {
    Case given = launch.toCase(file, args, expectations());
    Stream.of(printed, saved.keySet(), drawn.keySet())
        .flatMap(Collection::stream)
        .forEach(given::buffer);
    var loaded = new LoadedCase(given, build.of(given), run.options(), timing.options());
    PrintWriter err = spec.commandLine().getErr();
    Verdict verdict;
    try (var _ = new Progress(err, () -> List.of(loaded.progress()))) {
      verdict = Judge.run(loaded);
    }
    spec.commandLine().getOut().print(Terminal.plain(loaded.printed()));
    if (verdict.status() != Status.PASS || !verdict.faults().isEmpty()) {
      err.println(
          Terminal.plain(
              verdict.faults().isEmpty() && verdict.details().isEmpty()
                  ? verdict.summary()
                  : verdict.explanation()));
    }
    try {
      if (verdict.faults().isEmpty()) {
        output(loaded);
        loaded
            .estimate()
            .ifPresent(
                estimate -> spec.commandLine().getOut().println(Terminal.plain(estimate.text())));
      }
    } catch (FaultException e) {
      err.println(Terminal.plain(loaded.report(e.fault()).text()));
      return Main.FAILURE;
    }
    return verdict.status() == Status.PASS ? 0 : Main.FAILURE;
  }

  private String expectations() {
    var text = new StringBuilder();
    expected.forEach((name, values) ->
        text.append(quote(name))
            .append(
                ArgumentSyntax.areNumbers(values)
                    ? " = { values = " + ArgumentSyntax.numbers(values)
                    : " = { file = " + quote(values))
            .append(tolerance.asCaseKeys())
            .append(" }\n"));
    return text.toString();
  }

  private void output(LoadedCase loaded) {
    saved.forEach((name, path) -> ArrayFiles.write(path, loaded.read(name)));
    drawn.forEach((name, path) -> picture(loaded, name).write(path));
    printed.forEach(name -> print(name, loaded.read(name), Long.MAX_VALUE));
    if (saved.isEmpty() && drawn.isEmpty() && printed.isEmpty() && expected.isEmpty()) {
      loaded.spec().buffers().keySet().forEach(name -> print(name, loaded.read(name), MOST_SHOWN));
    }
  }

  private static Picture picture(LoadedCase loaded, String name) {
    Elements elements = loaded.read(name);
    long width = loaded.spec().launches().getLast().global().getFirst();
    if (elements.shape().size() < 2 && elements.count() % width == 0) {
      elements = elements.withShape(List.of(elements.count() / width, width));
    }
    var picture = new Picture(elements);
    for (Contents contents : loaded.spec().expect().buffers()) {
      if (contents.buffer().equals(name)) {
        Mismatch.forEach(
            elements.as(contents.type()),
            contents.values().get(),
            contents.tolerance(),
            element -> picture.markMismatch(element.index()));
      }
    }
    return picture;
  }

  /** Prints a buffer on one line; of more than {@code most} elements, only both ends. */
  private void print(String name, Elements elements, long most) {
    PrintWriter out = spec.commandLine().getOut();
    long count = elements.count();
    out.print(Terminal.plain(name) + " = [");
    for (long i = 0; i < count; i++) {
      if (count > most && i == SHOWN_AT_EACH_END) {
        out.print(", ...");
        i = count - SHOWN_AT_EACH_END;
      }
      out.print((i == 0 ? "" : ", ") + elements.type().format(elements.bits(i)));
    }
    out.println(count > most ? "]  # " + count + " elements" : "]");
  }
}
