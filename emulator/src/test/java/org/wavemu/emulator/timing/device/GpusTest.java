package org.wavemu.emulator.timing.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.io.InputFiles;
import org.wavemu.kernels.io.OutputFiles;
import org.wavemu.testing.Project;

class GpusTest {
  @TempDir Path directory;

  private Gpu read(String text) {
    Path file = directory.resolve("gpu.txt");
    OutputFiles.write(file, text);
    return Gpus.find(file.toString());
  }

  @Test
  void everyTargetHasADeviceWithItsPipeline() {
    Target.all().forEach(target -> Gpus.forTarget(target).requireFit(target));
    assertThat(Gpus.forTarget(Target.named("gfx942")).name()).isEqualTo("MI300A");
    assertThatThrownBy(() -> Gpus.find("RX 7900 XTX").requireFit(Target.named("gfx942")))
        .hasMessageContaining("cannot time code for gfx942");
  }

  @Test
  void everyNumberHasASourceThatTheManualExplains() {
    String manual = InputFiles.readText(Project.path("docs/devices.md"), 1 << 20);
    for (String name : Gpus.names()) {
      Gpus.find(name)
          .figures()
          .forEach((parameter, figure) ->
              assertThat(manual)
                  .as("%s of %s", parameter, name)
                  .contains("| `" + figure.source().split(" ", -1)[0] + "` |"));
    }
  }

  @Test
  void aFileChangesItsBase() {
    Gpu gpu =
        read("\uFEFFclock_mhz = 1.5e3 my guess # slower\r\n\r\nname My card\r\nbase MI300X\r\n");
    assertThat(gpu.name()).isEqualTo("My card");
    assertThat(gpu.figure(Parameter.CLOCK_MHZ)).isEqualTo(new Gpu.Figure(1500, "my guess"));
    assertThat(gpu.whole(Parameter.COMPUTE_UNITS)).isEqualTo(304);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "clock_mzh 5 | gpu.txt:2: unknown parameter 'clock_mzh'",
        "clock_mhz NaN | 'NaN' is not a number",
        "clock_mhz | clock_mhz has no value",
        "compute_units 0 | compute_units is from 2 to 4096, not 0",
        "line_bytes 96 | line_bytes is 64 or 128",
        "base mi210 | base is given twice"
      })
  void aMistakeIsNamed(String line, String message) {
    assertThatThrownBy(() -> read("base mi100\n" + line))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aFileWithoutABaseNeedsEveryNumber() {
    assertThatThrownBy(() -> read("clock_mhz 1000"))
        .hasMessageContaining("compute_units is missing");
  }
}
