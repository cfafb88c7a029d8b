package org.wavemu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import org.wavemu.decoder.InputException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code wavemu} command. */
@Command(
    name = "wavemu",
    description = "Runs AMD GPU machine code without a GPU, and checks it.",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    usageHelpWidth = 100)
public final class Main {
  /** Exit status of a mismatch or a kernel fault. */
  public static final int FAILURE = 1;

  /** Exit status of wrong usage or unreadable input. */
  public static final int BAD_INPUT = 2;

  /** Exit status of a defect in wavemu itself. */
  public static final int INTERNAL_ERROR = 70;

  private static final List<Class<?>> COMMANDS =
      List.of(
          RunCommand.class,
          TestCommand.class,
          NewCommand.class,
          RecordCommand.class,
          DiffCommand.class,
          InfoCommand.class,
          DisasmCommand.class,
          AsmCommand.class,
          TargetsCommand.class,
          CompileCommand.class,
          CompletionCommand.class,
          TrainCommand.class);

  private Main() {}

  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    System.exit(
        execute(
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            args));
  }

  /** Runs one command in this process and returns its exit status. */
  public static int execute(PrintWriter out, PrintWriter err, String... args) {
    try {
      return commandLine(args.length == 0 ? "" : args[0])
          .setOut(out)
          .setErr(err)
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setOverwrittenOptionsAllowed(true)
          .setParameterExceptionHandler((e, _) -> wrongUsage(e, err))
          .setExecutionExceptionHandler((e, _, _) -> failed(e, err))
          .execute(args);
    } catch (OutOfMemoryError e) {
      err.println("wavemu: out of memory; give it more with WAVEMU_JAVA_OPTS=-Xmx<size>");
      return BAD_INPUT;
    } finally {
      out.flush();
      err.flush();
    }
  }

  /** The parser of the command with this name alone, which starts sooner, or else of all. */
  static CommandLine commandLine(String name) {
    var root = new CommandLine(new Main());
    for (Class<?> command : COMMANDS) {
      if (command.getSimpleName().equalsIgnoreCase(name + "Command")) {
        return root.addSubcommand(command);
      }
    }
    COMMANDS.forEach(root::addSubcommand);
    return root;
  }

  private static int wrongUsage(ParameterException e, PrintWriter err) {
    CommandLine command = e.getCommandLine();
    err.println("wavemu: " + Terminal.plain(String.valueOf(e.getMessage())));
    if (!CommandLine.UnmatchedArgumentException.printSuggestions(e, err)) {
      if (command.getParent() == null) {
        command.usage(err);
      } else {
        err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
      }
    }
    return BAD_INPUT;
  }

  private static int failed(Exception e, PrintWriter err) {
    if (e instanceof InputException) {
      err.println("wavemu: " + Terminal.plain(String.valueOf(e.getMessage())));
      return BAD_INPUT;
    }
    err.println("wavemu: internal error; please report it with this trace");
    e.printStackTrace(err);
    return INTERNAL_ERROR;
  }
}
