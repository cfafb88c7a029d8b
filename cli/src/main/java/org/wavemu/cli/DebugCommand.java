package org.wavemu.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.wavemu.cli.debug.Commands;
import org.wavemu.cli.debug.Prompt;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.debug.Debugger;
import org.wavemu.kernels.cases.Case;
import org.wavemu.kernels.io.InputFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "debug",
    description = "Steps through a case, forwards and backwards, with gdb's commands.",
    footer = {
      "%nFILE and the ARGs are those of 'wavemu run'. At the prompt, 'help' lists the commands.",
      "%nExamples:",
      "  wavemu debug examples/saxpy.case.toml",
      "  wavemu debug examples/saxpy.case.toml --batch -e 'blame y[5]' -e 'print/f32 v2'"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class DebugCommand implements Callable<Integer> {
  private static final int LONGEST_SCRIPT = 1 << 20;

  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "FILE", description = "A case file, or a program.")
  private Path file;

  @Parameters(index = "1..*", paramLabel = "ARG", description = "The kernel's arguments.")
  private List<String> args = new ArrayList<>();

  @Option(
      names = {"-x", "--script"},
      paramLabel = "FILE",
      description = "Runs the commands in a file first.")
  private @Nullable Path script;

  @Option(
      names = {"-e", "--ex"},
      paramLabel = "COMMAND",
      description = "Runs a command first, after any script.")
  private List<String> given = new ArrayList<>();

  @Option(names = "--batch", description = "Leaves after those commands, with no prompt.")
  private boolean batch;

  @Mixin private LaunchMixin launch;
  @Mixin private BuildMixin build;
  @Mixin private RunMixin run;

  @Override
  public Integer call() throws IOException {
    List<String> scripted =
        script == null ? List.of() : InputFiles.readText(script, LONGEST_SCRIPT).lines().toList();
    Case debugged = launch.toCase(file, args);
    try (var debugger = new Debugger(debugged, build.of(debugged), run.options())) {
      var commands = new Commands(debugger);
      for (int i = 0; i < scripted.size(); i++) {
        echoAndExecute(commands, scripted.get(i), script + ":" + (i + 1) + ": ");
      }
      given.forEach(line -> echoAndExecute(commands, line, ""));
      if (!batch && !commands.hasQuit()) {
        executeTyped(commands, scripted.isEmpty() && given.isEmpty() ? "where" : "");
        Path history = Path.of(System.getProperty("user.home"), ".wavemu_history");
        Prompt.converse(commands, history, line -> executeTyped(commands, line));
      }
    }
    return 0;
  }

  /** A mistake in a script ends it, since what follows would run in the wrong state. */
  private void echoAndExecute(Commands commands, String line, String place) {
    if (!commands.hasQuit() && isCommand(line)) {
      show("(wavemu) " + line.strip());
      try {
        show(commands.execute(line));
      } catch (InputException e) {
        throw new InputException(place + e.getMessage(), e);
      }
    }
  }

  private void executeTyped(Commands commands, String line) {
    try {
      show(isCommand(line) ? commands.execute(line) : "");
    } catch (InputException e) {
      spec.commandLine().getErr().println(Terminal.plain(String.valueOf(e.getMessage())));
    }
  }

  private static boolean isCommand(String line) {
    return !line.isBlank() && !line.strip().startsWith("#");
  }

  private void show(String text) {
    if (!text.isEmpty()) {
      spec.commandLine().getOut().println(Terminal.plain(text));
    }
  }
}
