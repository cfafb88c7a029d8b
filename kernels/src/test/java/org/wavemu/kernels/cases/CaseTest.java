package org.wavemu.kernels.cases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.io.OutputFiles;

class CaseTest {
  private static final String CLEAN =
      """
      source = "k.cl"
      targets = ["gfx900", "gfx90a"]
      steps = 200000
      [buffers]
      x = { type = "f32", count = 16, fill = 1.0 }
      [[launch]]
      kernel = "k"
      global = [128, 2]
      local = [64, 1]
      args = ["x+16", { u64 = 7 }]
      [expect]
      x = { values = [1.0], ulp = 1 }
      """;

  @TempDir Path folder;

  private Case read(byte[] text) {
    Path file = folder.resolve("größe ✓.case.toml");
    OutputFiles.write(file, text);
    return Case.read(file);
  }

  private Case read(String text) {
    return read(text.getBytes(UTF_8));
  }

  private static List<Object> meaning(Case read) {
    CaseLaunch launch = read.launches().getFirst();
    return List.of(
        read.source(),
        read.validity(),
        read.steps(),
        launch.global(),
        launch.local(),
        launch.args().getFirst(),
        HexFormat.of().formatHex(((Buffer.Data) read.buffers().get("x")).elements().toBytes()),
        read.expect().buffers().getFirst().values().get().bits(0));
  }

  @Test
  void readsEveryPart() {
    Case read = read(CLEAN);

    assertThat(meaning(read))
        .containsExactly(
            folder.resolve("k.cl"),
            new Validity(
                List.of(Target.named("gfx900"), Target.named("gfx90a")), List.of(), List.of()),
            200_000L,
            List.of(128L, 2L),
            List.of(64L, 1L),
            new Arg.Address("x", 16),
            "0000803f".repeat(16),
            0x3f800000L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "source|\uFEFFsource",
        "gfx90a|GFX90A",
        "f32|F32",
        "1.0|1",
        "16|0x10",
        "200000|2e5",
        "x+16|x + 16",
        "[64, 1]|64",
        "global = [128, 2]|grid = [2, 2]",
        "local|block",
        "count = 16|shape = [4, 4]",
        "[1.0]|[[1.0]]"
      })
  void whatPeopleTypeMeansTheSame(String clean, String typed) {
    assertThat(meaning(read(CLEAN.replace(clean, typed)))).isEqualTo(meaning(read(CLEAN)));
  }

  @Test
  void filesSavedOnWindowsMeanTheSame() {
    String saved = "\uFEFF" + CLEAN.replace("\n", "\r\n").strip();

    assertThat(meaning(read(saved))).isEqualTo(meaning(read(CLEAN)));
    assertThat(meaning(read(saved.getBytes(StandardCharsets.UTF_16LE))))
        .isEqualTo(meaning(read(CLEAN)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"0xffffffffffffffff", "18446744073709551615", "0xFFFF_FFFF_FFFF_FFFF", "-1"})
  void aU64MayBeAsLargeAsItGets(String number) {
    var value = (Arg.Value) read(CLEAN.replace("7", number)).launches().getFirst().args().getLast();

    assertThat(value.elements().bits(0)).isEqualTo(-1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "targets|target|:2: unknown key 'target'; did you mean 'targets'?",
        "fill|fil|:5: buffers.x: unknown key 'fil'; did you mean 'fill'?",
        "kernel|kernal|:7: launch: unknown key 'kernal'; did you mean 'kernel'?",
        "ulp|ulps|:12: expect.x: unknown key 'ulps'; did you mean 'ulp'?",
        "x = { values|xs = { values|:12: expect: unknown key 'xs'; did you mean 'x'?",
        "gfx900|gfx9000|:2: targets: unknown target 'gfx9000'; did you mean 'gfx900'?",
        "f32|fp32|:5: buffers.x.type: unknown type 'fp32'; did you mean 'f32'?",
        "x+16|y|:10: launch.args: no buffer is named 'y'",
        "u64 = 7|u8 = 700|:10: launch.args.u8: 700 does not fit in u8",
        "u64 = 7|bytes = 'abc'|expected two hex digits for each byte",
        "fill = 1.0|values = [1]|count is 16, but 1 elements are given",
        "fill = 1.0|fill = 1, iota = true|give 'fill' or 'iota', not both",
        "count = 16|count = 1e12|over the limit of 1 TiB",
        "[64, 1]|[0]|:9: launch.local: expected a whole number from 1",
        "[64, 1]|[1, 1, 1, 1]|expected 1 to 3 dimensions",
        "steps = 200000|flags = ['-fplugin=x.so']|:3: flags: a case file may not use"
            + " '-fplugin=x.so'",
        "steps = 200000|waves = [16]|a wave has 32 or 64 lanes",
        "[128, 2]|[2e6, 2e6]|a grid may have at most 2^40",
        "u64 = 7 }|u64 = 7, |a { is not closed",
        "steps = 200000|steps = = 1|.case.toml:3: "
      })
  void aMistakeIsNamedWithItsLine(String clean, String wrong, String message) {
    assertThatThrownBy(() -> read(CLEAN.replace(clean, wrong)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void deepNestingIsRefused() {
    assertThatThrownBy(() -> read(CLEAN.replace("[1.0]", "[".repeat(100_000))))
        .isInstanceOf(InputException.class);
  }

  @ParameterizedTest
  @CsvSource({
    "gfx601,64,false",
    "gfx700,64,true",
    "gfx1250,32,false",
    "gfx1100,64,true",
    "gfx1100,32,false",
    "gfx803,64,false"
  })
  void exceptTakesFamiliesAndAliases(String target, int waveSize, boolean valid) {
    Case read =
        read(CLEAN.replaceFirst("targets.*", "except = ['GFX6', 'gfx12', 'fiji']\nwaves = [64]"));

    assertThat(read.validity().objection(Target.named(target), waveSize).isEmpty())
        .isEqualTo(valid);
  }
}
