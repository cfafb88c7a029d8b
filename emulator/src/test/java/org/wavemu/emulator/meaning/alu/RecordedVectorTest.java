package org.wavemu.emulator.meaning.alu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.TestWave;
import org.wavemu.testing.Project;

/** The results that tinygrad's emulator gives on the inputs of its hardware tests. */
class RecordedVectorTest {
  /** Nearest even, f32 denormals flushed, the others kept, IEEE and DX10 clamp. */
  private static final int MODE = 0x3c0;

  @TestFactory
  Stream<DynamicTest> vectors() throws IOException {
    Path file = Project.path("../shared/hardware/alu/vectors.jsonl");
    assumeTrue(Files.exists(file), () -> file + " is absent");
    return Files.readAllLines(file).stream()
        .map(line -> JsonParser.parseString(line).getAsJsonObject())
        .map(vector ->
            DynamicTest.dynamicTest(
                vector.get("asm").getAsString() + " in " + vector.get("test").getAsString(),
                () -> run(vector)));
  }

  private static void run(JsonObject vector) {
    int lanes = vector.get("wave").getAsInt();
    var wave =
        new TestWave(
            Target.named(vector.get("target").getAsString()),
            lanes,
            Options.defaults().withChecks(Options.Checks.NONE),
            HexFormat.of().parseHex(vector.get("bytes").getAsString()));
    var registers = new NamedRegisters(wave);
    registers.set("mode", MODE);
    vector
        .getAsJsonObject("in")
        .asMap()
        .forEach((name, value) -> registers.set(name, Arrays.copyOf(values(value), lanes)));
    wave.run();
    int ulps = vector.has("approx") ? 1 : 0;
    boolean doubles = vector.get("asm").getAsString().matches("\\w+_f64\\w* v\\[.*");
    for (Map.Entry<String, JsonElement> out : vector.getAsJsonObject("out").entrySet()) {
      long[] expected = values(out.getValue());
      long[] actual = registers.get(out.getKey(), expected.length);
      // One recording of ds_bpermute_b32 has it write inactive lanes, which the manual rules out.
      boolean permute = vector.get("asm").getAsString().startsWith("ds_bpermute");
      long exec = permute ? values(vector.getAsJsonObject("in").get("exec"))[0] : -1;
      for (int lane = 0; lane < expected.length && (exec >> lane & 1) != 0; lane++) {
        // The recording does not tell one NaN from another.
        long quiet = doubles ? 0x7ff80000L : 0x7fc00000L;
        boolean nans =
            (expected[lane] & 0x7fffffff) == quiet && (actual[lane] & 0x7fffffff) == quiet;
        assertThat(nans || Math.abs(actual[lane] - expected[lane]) <= ulps)
            .as(
                "%s in lane %d is %x, not %x; from %s",
                out.getKey(), lane, actual[lane], expected[lane], vector.get("in"))
            .isTrue();
      }
    }
  }

  private static long[] values(JsonElement value) {
    List<JsonElement> lanes =
        value.isJsonArray() ? value.getAsJsonArray().asList() : List.of(value);
    return lanes.stream()
        .mapToLong(lane -> Long.parseUnsignedLong(lane.getAsString(), 16))
        .toArray();
  }
}
