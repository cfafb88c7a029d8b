package org.wavemu.emulator.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.wavemu.testing.Project;

class CoveragePageTest {
  @Test
  void thePageCountsWhatDecodesAndExecutes() throws IOException {
    Path file = Project.path("docs/coverage.md");
    String log = System.getProperty("wavemu.coverage.from");
    if (log != null) {
      Files.writeString(file, CoveragePage.page(Set.copyOf(Files.readAllLines(Path.of(log)))));
    }
    String page = Files.readString(file);
    CoveragePage.byGeneration()
        .forEach((generation, names) -> {
          assertThat(page)
              .as("run tools/coverage")
              .contains(CoveragePage.rowStart(generation, names));
          assertThat(names.other()).allMatch(name -> page.contains("`" + name + "`"));
        });
  }
}
