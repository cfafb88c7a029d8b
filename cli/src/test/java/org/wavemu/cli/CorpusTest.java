package org.wavemu.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wavemu.testing.Llvm;
import org.wavemu.testing.Project;

/**
 * Every case of the corpus passes with all checks on. {@code -Dwavemu.corpus=all} adds -O0 and the
 * other main targets.
 */
class CorpusTest {
  private static final String ON_MAIN_TARGETS =
      " --wave 32,64 --target gfx600,gfx700,gfx803,gfx900,gfx908,gfx90a,gfx942,gfx950,gfx1010,"
          + "gfx1030,gfx1100,gfx1151,gfx1201,gfx1250";

  private static final Pattern FAILURE =
      Pattern.compile("(?:FAIL|ERROR) .*/(\\w+)\\.case\\.toml +(\\w+)");

  static Stream<String> runs() {
    List<String> runs =
        new ArrayList<>(
            List.of(
                "corpus/asm",
                "corpus/faults",
                "corpus/hip --target gfx942,gfx1201",
                "corpus/sound --target gfx900,gfx942,gfx1100,gfx1201",
                "corpus/memory --target gfx803,gfx900,gfx1250"));
    for (String folder : List.of("corpus/opencl", "corpus/forms")) {
      runs.add(folder + " --target gfx900,gfx1100 --wave 32,64");
    }
    if ("all".equals(System.getProperty("wavemu.corpus"))) {
      for (String folder : List.of("corpus/forms", "corpus/hip", "corpus/sound")) {
        runs.add(folder + " -O2" + ON_MAIN_TARGETS);
        runs.add(folder + " -O0" + ON_MAIN_TARGETS);
      }
    }
    return runs.stream();
  }

  private static void passes(String run) {
    String[] words = (run + " -q").split(" ", 2);

    assertThat(Outcome.of("test", Project.path(words[0]), words[1]).expecting(0).out())
        .doesNotStartWith("0 passed");
  }

  @ParameterizedTest
  @MethodSource("runs")
  void sourcesPass(String run) {
    Llvm.assumeCompiler();
    passes(run);
  }

  /** The failures are those that {@code corpus/README.md} traces to clang 22. */
  @ParameterizedTest
  @EnabledIfSystemProperty(named = "wavemu.corpus", matches = "all")
  @CsvSource({
    "-O2, double_ops gfx600; float_edges gfx600",
    "-O0, double_ops gfx600; float_edges gfx600; int64_ops gfx1100; int64_ops gfx1151"
  })
  void openClFailsOnlyWhereClangIsWrong(String level, String miscompiled) {
    Llvm.assumeCompiler();
    String out =
        Outcome.of("test", Project.path("corpus/opencl"), level + " -q" + ON_MAIN_TARGETS)
            .expecting(1)
            .out();

    assertThat(FAILURE.matcher(out).results().map(match -> match.group(1) + " " + match.group(2)))
        .containsOnly(miscompiled.split("; ", -1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"examples", "corpus/triton"})
  void codeObjectsPass(String run) {
    passes(run);
  }
}
