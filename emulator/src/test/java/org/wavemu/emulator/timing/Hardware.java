package org.wavemu.emulator.timing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.wavemu.kernels.io.InputFiles;
import org.wavemu.testing.Project;

/** Tables of measurements. Those of other people are kept outside the project. */
final class Hardware {
  private Hardware() {}

  /** The rows of a table of public measurements. The test is skipped where they are absent. */
  static List<Map<String, String>> table(String name) {
    Path file = Project.path("../shared/hardware/timing/" + name + ".csv");
    assumeTrue(Files.exists(file), "the measurements in " + file + " are absent");
    return rows(file);
  }

  static List<Map<String, String>> rows(Path file) {
    List<List<String>> lines =
        InputFiles.readText(file, 1 << 20)
            .lines()
            .map(line -> List.of(line.split(",", -1)))
            .toList();
    List<String> names = lines.getFirst();
    return lines.stream()
        .skip(1)
        .map(cells ->
            IntStream.range(0, names.size())
                .boxed()
                .collect(Collectors.toMap(names::get, cells::get)))
        .toList();
  }

  static double number(Map<String, String> row, String column) {
    return Double.parseDouble(row.get(column));
  }
}
