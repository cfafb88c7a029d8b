package org.wavemu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.wavemu.testing.Installed;
import org.wavemu.testing.Llvm;
import org.wavemu.testing.Project;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Runs the commands in the docs and in the help. An {@code sh} block must succeed. In a {@code
 * console} block each command must print the lines under it, where {@code ...} stands for any text.
 */
class DocsTest {
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)(<!-- not run: [^\\n]*-->\\s*)?^```(sh|console)\\n(.*?)^```");

  /** What installs, builds or measures the project. The CI script runs the first two kinds. */
  private static final Pattern LEFT_OUT =
      Pattern.compile("(?m)^(mvn|sudo|apt-get|git|cd|bench/|packaging/|\\.ci/)(.*\\\\\\n)*.*");

  @TempDir Path scratch;

  @TestFactory
  Stream<DynamicTest> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Project.path("docs"))) {
      List<Path> pages =
          Stream.concat(Stream.of(Project.path("README.md")), docs.sorted())
              .filter(page -> page.toString().endsWith(".md") && Files.exists(page))
              .toList();
      return pages.stream()
          .map(page -> dynamicTest(page.getFileName().toString(), () -> runPage(page)));
    }
  }

  @TestFactory
  Stream<DynamicTest> examplesInTheHelp() {
    return Main.commandLine("").getSubcommands().values().stream()
        .map(command -> command.getCommandSpec())
        .filter(spec -> !spec.usageMessage().hidden())
        .map(spec -> dynamicTest(spec.name(), () -> runExamples(spec)));
  }

  private void runExamples(CommandSpec spec) throws Exception {
    List<String> examples =
        Stream.of(spec.usageMessage().footer())
            .filter(line -> line.matches("  (source <\\()?wavemu .*"))
            .toList();
    assertThat(examples).as("examples of " + spec.name()).isNotEmpty();
    String script = String.join("\n", examples);
    run(workplace(spec.name(), script), script, 0);
  }

  private void runPage(Path page) throws Exception {
    String text = Files.readString(page);
    Path place = workplace(page.getFileName().toString(), text);
    for (Matcher block = BLOCK.matcher(text); block.find(); ) {
      if (block.group(1) != null) {
        continue;
      }
      if (block.group(2).equals("sh")) {
        run(place, block.group(3), 0);
        continue;
      }
      for (String exchange : block.group(3).substring("$ ".length()).split("(?m)^\\$ ", -1)) {
        String[] parts = exchange.split("(?<!\\\\)\n", 2);
        if (!LEFT_OUT.matcher(parts[0]).lookingAt()) {
          String output = run(place, parts[0], Main.FAILURE);
          String[] pieces =
              Stream.of(parts[1].split("\n|\\.\\.\\.", -1))
                  .map(String::strip)
                  .filter(piece -> !piece.isEmpty())
                  .toArray(String[]::new);
          if (pieces.length > 0) {
            assertThat(output).as(parts[0]).containsSubsequence(pieces);
          }
        }
      }
    }
  }

  /**
   * A directory with the project's folders that a text names, whose wavemu runs the classes under
   * test.
   */
  private Path workplace(String name, String text) throws Exception {
    Llvm.assumeCompiler();
    Path place = Files.createDirectories(scratch.resolve(name).resolve("bench")).getParent();
    for (String folder : List.of("examples", "corpus", "bench/cases")) {
      if (text.contains(folder)) {
        run(place, "cp -R '%s' %s".formatted(Project.path(folder), folder), 0);
      }
    }
    Files.writeString(
        place.resolve("wavemu"),
        "#!/bin/sh\nexec '%s/bin/java' -XX:+UseSerialGC -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow -cp '%s' %s \"$@\"\n"
            .formatted(
                System.getProperty("java.home"),
                System.getProperty("java.class.path"),
                Main.class.getName()));
    run(place, "chmod +x wavemu", 0);
    return place;
  }

  private static String run(Path place, String script, int worstStatus) throws Exception {
    for (String tool : List.of("pytest-3", "lit-22")) {
      if (script.contains(tool)) {
        Installed.program(tool);
      }
    }
    var builder = new ProcessBuilder("bash", "-ec", LEFT_OUT.matcher(script).replaceAll(""));
    builder
        .environment()
        .merge("PATH", place.toString(), (old, first) -> first + File.pathSeparator + old);
    Process process = builder.directory(place.toFile()).redirectErrorStream(true).start();
    process.getOutputStream().close();
    var output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("%s%n%s", script, output).isBetween(0, worstStatus);
    return output;
  }
}
