package org.wavemu.kernels.dwarf;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.CodeObjects;
import org.wavemu.kernels.object.Samples;
import org.wavemu.testing.Llvm;

class LineTableTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"-gdwarf-4", "-gdwarf-5", "-gdwarf-5 -gembed-source -gz=zlib"})
  void everyAddressHasTheLineThatLlvmFinds(String flags) {
    Path file = Samples.linked(directory.resolve("k"), "--offload-arch=gfx1100 " + flags);
    CodeObject object = CodeObjects.read(file, null);
    List<Object> arguments =
        new ArrayList<>(
            List.of("--obj=" + file, "--no-inlines", "--functions=none", "--basenames"));
    List<String> places = new ArrayList<>();
    for (long address = object.codeStart(); address < object.codeEnd(); address += 4) {
      arguments.add(address);
      places.add(
          object
              .lines()
              .at(address)
              .map(at -> at.fileName() + ":" + at.line() + ":" + at.column())
              .orElse("none"));
    }

    List<String> expected =
        Llvm.run("llvm-symbolizer", arguments.toArray())
            .lines()
            .filter(line -> !line.isEmpty())
            .map(line -> line.matches(".*:0:\\d+") ? "none" : line)
            .toList();

    assertThat(places).isEqualTo(expected).anyMatch(place -> place.startsWith("variables.hip:16:"));
  }

  @Test
  void aLineOfATemplateHasAnAddressInEachInstance() {
    CodeObject object =
        CodeObjects.read(Samples.linked(directory.resolve("k"), "--offload-arch=gfx900 -g"), null);

    List<Long> addresses = object.lines().addressesOf("variables.hip", 16);

    assertThat(
            addresses.stream()
                .map(address -> object.functionAt(address).orElseThrow().name())
                .distinct())
        .hasSize(2);
    SourceLine source = object.lines().at(addresses.getFirst()).orElseThrow();
    assertThat(new SourceFiles().text(source).orElseThrow()).startsWith("data[0] = factor");
    assertThat(object.lines().addressesOf("ables.hip", 16)).isEmpty();
  }
}
