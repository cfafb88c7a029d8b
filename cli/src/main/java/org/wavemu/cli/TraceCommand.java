package org.wavemu.cli;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.wavemu.emulator.debug.WaveChoice;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.run.LoadedCase;
import org.wavemu.emulator.step.Executed;
import org.wavemu.emulator.step.Timeline;
import org.wavemu.emulator.step.Watcher;
import org.wavemu.emulator.step.Writes;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.kernels.cases.Case;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "trace",
    description = "Lists each instruction that chosen waves run, and what it changes.",
    footer = {
      "%nFILE and the ARGs are those of 'wavemu run'.",
      "%nExamples:",
      "  wavemu trace examples/saxpy.case.toml",
      "  wavemu trace examples/saxpy.case.toml --waves 1:0 --json"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class TraceCommand implements Callable<Integer> {
  private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();

  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "FILE", description = "A case file, or a program.")
  private Path file;

  @Parameters(index = "1..*", paramLabel = "ARG", description = "The kernel's arguments.")
  private List<String> args = new ArrayList<>();

  @Option(
      names = "--waves",
      paramLabel = "G:W",
      description =
          "Wave W of group G (as in 3,1:0), all of G, or *. May be repeated. Default: 0:0.")
  private List<String> waves = List.of("0:0");

  @Option(names = "--json", description = "Writes JSON Lines, with every lane.")
  private boolean json;

  @Mixin private LaunchMixin launch;
  @Mixin private BuildMixin build;
  @Mixin private RunMixin run;

  @Override
  public Integer call() {
    Predicate<Wave> chosen =
        waves.stream().<Predicate<Wave>>map(WaveChoice::parse).reduce(Predicate::or).orElseThrow();
    Case traced = launch.toCase(file, args);
    var writes = new Writes();
    var loaded = new LoadedCase(traced, build.of(traced), run.options().withMonitor(_ -> writes));
    PrintWriter out = spec.commandLine().getOut();
    try (var timeline = new Timeline(loaded.program(), loaded.launches(), writes)) {
      timeline.runTo(
          Long.MAX_VALUE,
          Watcher.tracing(
              chosen,
              executed ->
                  out.println(json ? toJson(timeline.launch(), executed) : toText(executed))));
      return 0;
    } catch (FaultException e) {
      spec.commandLine().getErr().println(Terminal.plain(loaded.report(e.fault()).text()));
      return Main.FAILURE;
    }
  }

  private static String toText(Executed executed) {
    return Terminal.plain(WaveChoice.of(executed.group(), executed.wave()) + "  " + executed);
  }

  private static String toJson(int launch, Executed executed) {
    var line = new LinkedHashMap<String, Object>();
    line.put("launch", launch);
    line.put("group", List.of(executed.group().x(), executed.group().y(), executed.group().z()));
    line.put("wave", executed.wave());
    line.put("pc", executed.pc());
    line.put("instruction", executed.instruction());
    line.put("exec", "0x" + Long.toHexString(executed.exec()));
    line.put(
        "changes",
        executed.changes().stream()
            .map(change ->
                new Change(
                    change.register().toString(),
                    change.lane(),
                    Integer.toUnsignedLong(change.before()),
                    Integer.toUnsignedLong(change.after())))
            .toList());
    line.put("stores", executed.stores());
    return GSON.toJson(line);
  }

  @SuppressWarnings("UnusedVariable") // Gson reads the components.
  private record Change(String register, int lane, long before, long after) {}
}
