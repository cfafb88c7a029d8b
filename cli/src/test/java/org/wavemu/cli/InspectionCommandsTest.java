package org.wavemu.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands targets, asm, disasm and info, none of which needs LLVM. */
class InspectionCommandsTest {
  private static final String KERNEL =
      """
      .amdgcn_target "amdgcn-amd-amdhsa--gfx900"
      spin: s_cbranch_scc1 spin
        s_endpgm
      .rodata
      .amdhsa_kernel spin
        .amdhsa_next_free_vgpr 72
        .amdhsa_next_free_sgpr 8
      .end_amdhsa_kernel
      """;

  @TempDir Path directory;

  private static String wavemu(int status, Object... arguments) {
    var output = new StringWriter();
    var writer = new PrintWriter(output);
    int actual =
        Main.execute(
            writer, writer, Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
    assertThat(actual).as(output.toString()).isEqualTo(status);
    return output.toString();
  }

  private Path assembled(String text, String target) throws IOException {
    Path output = directory.resolve("k.o");
    wavemu(
        0,
        "asm",
        Files.writeString(directory.resolve("k.s"), text),
        "--target",
        target,
        "-o",
        output);
    return output;
  }

  @Test
  void targetsListsEveryTargetAsJson() {
    JsonArray targets = JsonParser.parseString(wavemu(0, "targets", "--json")).getAsJsonArray();
    JsonObject tahiti = targets.get(0).getAsJsonObject();

    assertThat(targets).hasSize(62);
    assertThat(tahiti.toString())
        .contains(
            "\"name\":\"gfx600\"",
            "\"aliases\":[\"tahiti\"]",
            "\"wave_sizes\":[64]",
            "\"lds_bytes\":32768",
            "\"addressable_vgprs\":256",
            "\"max_waves_per_simd\":10");
  }

  @Test
  void targetsOffersTheNearestName() {
    assertThat(wavemu(0, "targets", "Fiji")).contains("gfx803");
    assertThat(wavemu(2, "targets", "gfx90aa")).contains("did you mean 'gfx90a'");
  }

  @Test
  void bareInstructionsComeBackAsTheyWere() throws IOException {
    String text = "v_add_f32_e32 v0, 1.0, v1\ns_branch 65534\n.long 0xffffffff\n";

    assertThat(wavemu(0, "disasm", "--plain", assembled(text, "gfx700"))).isEqualTo(text);
  }

  @Test
  void aListingHasLabelsSourceLinesAndTheDescriptor() throws IOException {
    assertThat(wavemu(0, "disasm", assembled(KERNEL, "gfx900"), "--kernel", "spin"))
        .contains(".L0:", "s_cbranch_scc1 .L0", "; k.s:3  s_endpgm", ".amdhsa_next_free_vgpr 72");
  }

  @Test
  void infoTellsWhatLimitsOccupancy() throws IOException {
    Path object = assembled(KERNEL, "gfx900");

    assertThat(wavemu(0, "info", object))
        .contains("3 of 10 waves", "VGPRs (8 fewer would raise it)");
    assertThat(wavemu(0, "info", object, "--shared", "40000")).contains("LDS (7232 bytes fewer");
    assertThat(wavemu(0, "info", object, "--local", "32,32")).contains("cannot be launched");
    assertThat(wavemu(0, "info", object, "--json")).contains("\"waves_per_simd\": 3");
  }

  @Test
  void aMistakeInAssemblyLeavesNoOutput() throws IOException {
    Path source =
        Files.writeString(directory.resolve("k.s"), KERNEL.replace("scc1 spin", "scc1 spun"));
    Path output = directory.resolve("k.o");

    assertThat(wavemu(2, "asm", source, "-o", output)).contains("k.s:2:22: unknown label 'spun'");
    assertThat(output).doesNotExist();
  }
}
