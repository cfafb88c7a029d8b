package org.wavemu.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.wavemu.decoder.target.RegisterFile;
import org.wavemu.decoder.target.Target;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "targets",
    description = "Lists every target with its limits, or all that is known of the named ones.",
    footer = {"%nExamples:", "  wavemu targets", "  wavemu targets gfx90a tahiti --json"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class TargetsCommand implements Runnable {
  private static final String ROW = "%-16s %-6s %7s %6s %6s %11s  %-10s %s";

  private static final String LEGEND =
      """

      encodings: derived  taken from an LLVM that knows the target; its code is assembled, listed and run
                 assumed  no LLVM at hand knows it, so it is treated as its nearest relative
                 none     only its limits are known\
      """;

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "TARGET", description = "A name, an alias or a target id.")
  private List<String> names = new ArrayList<>();

  @Option(names = "--json", description = "Prints JSON.")
  private boolean json;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    List<Target> targets =
        names.isEmpty() ? Target.all() : names.stream().map(Target::named).toList();
    if (json || !names.isEmpty()) {
      Facts.print(targets.stream().map(TargetFacts::of).toList(), json, out);
      return;
    }
    out.println(
        ROW.formatted(
            "target", "waves", "LDS", "VGPRs", "SGPRs", "waves/SIMD", "encodings", "aliases"));
    for (Target target : targets) {
      out.println(
          ROW.formatted(
                  target.name(),
                  target.waveSizes().stream().map(String::valueOf).collect(Collectors.joining(",")),
                  target.ldsBytes(),
                  RegisterFile.vector(target, target.defaultWaveSize()).addressable(),
                  RegisterFile.scalar(target).addressable(),
                  target.maxWavesPerSimd(),
                  TargetFacts.coverage(target),
                  String.join(" ", target.aliases()))
              .stripTrailing());
    }
    out.println(LEGEND);
  }
}
