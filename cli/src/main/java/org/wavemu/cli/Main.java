package org.wavemu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.Spelling;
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
    abbreviateSynopsis = true,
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
          ProfileCommand.class,
          DebugCommand.class,
          TraceCommand.class,
          DapCommand.class,
          InfoCommand.class,
          DisasmCommand.class,
          AsmCommand.class,
          TargetsCommand.class,
          DevicesCommand.class,
          CompileCommand.class,
          CompletionCommand.class,
          TrainCommand.class);

  private Main() {}

  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    // Spares picocli from loading the classes of converters that no option uses.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    var err = new PrintWriter(System.err, true, UTF_8);
    int status = execute(new PrintWriter(System.out, true, UTF_8), err, args);
    if (System.out.checkError()) {
      // A pipe whose reader has left is no news to the user, but a full disk is.
      if (Files.isRegularFile(Path.of("/dev/stdout"))) {
        err.println("wavemu: could not write all of standard output");
      }
      status = BAD_INPUT;
    }
    System.exit(status);
  }

  /** Runs one command in this process and returns its exit status. */
  public static int execute(PrintWriter out, PrintWriter err, String... args) {
    try {
      // Setting up picocli takes a quarter of a small run's time, and here it has nothing to parse.
      if (isTestWithoutOptions(args)) {
        return TestCommand.of(Stream.of(args).skip(1).map(Path::of).toList()).run(out, err);
      }
      return commandLine(args.length == 0 ? "" : args[0])
          .setOut(out)
          .setErr(err)
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setOverwrittenOptionsAllowed(true)
          .setParameterExceptionHandler((e, _) -> wrongUsage(e, err))
          .setExecutionExceptionHandler((e, _, _) -> failed(e, err))
          .execute(args);
    } catch (RuntimeException e) {
      return failed(e, err);
    } catch (OutOfMemoryError e) {
      err.println("wavemu: out of memory; give it more with WAVEMU_JAVA_OPTS=-Xmx<size>");
      return BAD_INPUT;
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static boolean isTestWithoutOptions(String[] args) {
    return args.length > 1
        && args[0].equals("test")
        && Stream.of(args).noneMatch(arg -> arg.startsWith("-"));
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
    boolean isRoot = command.getParent() == null;
    String message = String.valueOf(e.getMessage());
    if (e instanceof CommandLine.UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      Set<String> known =
          isRoot
              ? command.getSubcommands().keySet()
              : command.getCommandSpec().optionsMap().keySet();
      message += Spelling.hint(unmatched.getUnmatched().getFirst(), known);
    }
    err.println("wavemu: " + Terminal.plain(message));
    if (isRoot) {
      command.usage(err);
    } else {
      err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    }
    return BAD_INPUT;
  }

  private static int failed(Exception e, PrintWriter err) {
    if (e instanceof InputException || e instanceof InvalidPathException) {
      err.println("wavemu: " + Terminal.plain(String.valueOf(e.getMessage())));
      return BAD_INPUT;
    }
    err.println("wavemu: internal error; please report it with this trace");
    e.printStackTrace(err);
    return INTERNAL_ERROR;
  }
}
