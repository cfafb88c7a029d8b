package org.wavemu.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.wavemu.cli.report.JsonReport;
import org.wavemu.cli.report.JunitXmlReport;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.run.CaseResult;
import org.wavemu.emulator.run.Suite;
import org.wavemu.emulator.run.Verdict;
import org.wavemu.emulator.run.Verdict.Status;
import org.wavemu.kernels.cases.Case;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "test",
    description = "Runs every *.case.toml at or under the paths.",
    footer = {
      "%nExamples:",
      "  wavemu test examples",
      "  wavemu test examples/saxpy.case.toml --target gfx900,gfx1201 -O0",
      "  wavemu test examples --shard 1/2 --junit-xml results.xml"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class TestCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(arity = "1..*", paramLabel = "PATH", description = "Case files, or directories.")
  private List<Path> paths;

  @Mixin private BuildMixin build = new BuildMixin();
  @Mixin private RunMixin run = new RunMixin();
  @Mixin private TimingMixin timing = new TimingMixin();

  @Option(
      names = "--repeat",
      paramLabel = "N",
      description = "Runs each case N times from fresh buffers, and reports the best time.")
  private int repeats = 1;

  @Option(names = "--shard", paramLabel = "I/N", description = "Runs share I of N, counted from 1.")
  private String shard = "1/1";

  @Option(names = "--json", paramLabel = "FILE", description = "Writes the results as JSON.")
  private @Nullable Path json;

  @Option(names = "--junit-xml", paramLabel = "FILE", description = "Writes them as JUnit XML.")
  private @Nullable Path junitXml;

  @Option(
      names = {"-q", "--quiet"},
      description = "Prints only failures, errors and the totals.")
  private boolean quiet;

  @Option(
      names = {"-v", "--verbose"},
      description = "Also prints the faults that were expected.")
  private boolean verbose;

  /** The command with no options. */
  static TestCommand of(List<Path> paths) {
    var command = new TestCommand();
    command.paths = paths;
    return command;
  }

  @Override
  public Integer call() {
    return run(spec.commandLine().getOut(), spec.commandLine().getErr());
  }

  int run(PrintWriter out, PrintWriter err) {
    if (repeats < 1) {
      throw new InputException("--repeat takes 1 or more");
    }
    var suite = new Suite(build.builds(err), run.options(), repeats, timing.options());
    List<Path> files = files();
    List<CaseResult> results = new ArrayList<>();
    try (var progress = new Progress(err, suite::progress)) {
      suite.run(
          files,
          result -> {
            results.add(result);
            if (!quiet || isBad(result)) {
              out.println(Terminal.plain(describe(result)));
              progress.shown();
            }
          });
    }
    int status = summarize(results, out);
    if (json != null) {
      JsonReport.write(json, results);
    }
    if (junitXml != null) {
      JunitXmlReport.write(junitXml, results);
    }
    return status;
  }

  /** Every Nth case in the order of their paths. */
  private List<Path> files() {
    Matcher parts = Pattern.compile("(\\d{1,9})/(\\d{1,9})").matcher(shard);
    int index = parts.matches() ? Integer.parseInt(parts.group(1)) : 0;
    if (index < 1 || index > Integer.parseInt(parts.group(2))) {
      throw new InputException("--shard takes I/N with I from 1 to N, not '" + shard + "'");
    }
    List<Path> all = Case.find(paths);
    if (all.isEmpty()) {
      throw new InputException("no *" + Case.SUFFIX + " file is under " + paths.getFirst());
    }
    List<Path> share = new ArrayList<>();
    for (int i = index - 1; i < all.size(); i += Integer.parseInt(parts.group(2))) {
      share.add(all.get(i));
    }
    return share;
  }

  private static boolean isBad(CaseResult result) {
    return result.verdict().status() == Status.FAIL || result.verdict().status() == Status.ERROR;
  }

  private String describe(CaseResult result) {
    Verdict verdict = result.verdict();
    String status = isBad(result) ? verdict.status().name() : verdict.status().toString();
    var text = new StringBuilder(status).repeat(' ', 6 - status.length());
    text.append(result.file()).append("  ").append(result.variant());
    if (result.waveInstructions() > 0) {
      long tenths = Math.round(result.seconds() * 1e4);
      text.append("  ").append(tenths / 10).append('.').append(tenths % 10).append(" ms");
    }
    if (result.estimate() != null) {
      text.append("  ").append(result.estimate().text());
    }
    if (!verdict.summary().isEmpty()) {
      text.append("  ").append(verdict.summary());
    }
    if ((verbose || isBad(result)) && !verdict.explanation().isEmpty()) {
      text.append('\n').append(verdict.explanation().indent(6).stripTrailing());
    }
    return text.toString();
  }

  private static int summarize(List<CaseResult> results, PrintWriter out) {
    long errors = count(results, Status.ERROR);
    long failed = count(results, Status.FAIL);
    out.println(
        count(results, Status.PASS)
            + " passed, "
            + failed
            + " failed, "
            + count(results, Status.SKIP)
            + " skipped"
            + (errors == 0 ? "" : ", " + errors + " could not be run"));
    return errors > 0 ? Main.BAD_INPUT : failed > 0 ? Main.FAILURE : 0;
  }

  private static long count(List<CaseResult> results, Status status) {
    return results.stream().filter(result -> result.verdict().status() == status).count();
  }
}
