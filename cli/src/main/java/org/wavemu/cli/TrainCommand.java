package org.wavemu.cli;

import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The run from which the launcher records the JDK's ahead-of-time cache. */
@Command(name = "train", hidden = true)
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class TrainCommand implements Runnable {
  @Parameters private Path examples;
  @Parameters private Path scratch;

  @Override
  public void run() {
    String object = examples + "/saxpy.hsaco";
    execute("test", examples, "--json", scratch + "/report.json");
    execute(
        "test",
        examples,
        "--check",
        "basic",
        "--tier",
        "compiled",
        "--junit-xml",
        scratch + "/report.xml");
    execute("test", examples);
    execute("info", object);
    execute("disasm", object);
    execute("disasm", object, "--plain");
    // The second compile comes from the cache. Both fail where there is no compiler.
    for (String file : List.of(object, examples + "/saxpy.cl", examples + "/saxpy.cl")) {
      execute(
          "run", file, "--global", 1024, "--local", 64, "f32:2", "f32x1024:iota", "f32x1024", 1024);
    }
  }

  private static void execute(Object... args) {
    var nowhere = new PrintWriter(Writer.nullWriter());
    Main.execute(nowhere, nowhere, Stream.of(args).map(String::valueOf).toArray(String[]::new));
  }
}
