package org.wavemu.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wavemu.kernels.io.InputFiles;
import org.wavemu.kernels.io.OutputFiles;
import org.wavemu.testing.Installed;
import org.wavemu.testing.Llvm;
import org.wavemu.testing.Project;

class ProfileCommandTest {
  /**
   * Each lane reads LDS at a stride. The file's name and a comment would be markup if unescaped.
   */
  private static final String STRIDED =
      """
      kernel void k(global float *out) {
        local volatile float tile[64 * 33];
        uint at = get_local_id(0) % 64 * STRIDE;
        tile[at] = 1;
        float sum = 0;
        for (int i = 0; i < 64; i++) sum += tile[at]; // </td><script>document.write("ran"+"too")</script>
        out[get_global_id(0)] = sum;
      }
      """;

  @TempDir Path directory;

  private Path write(String name, String text) {
    Path file = directory.resolve(name);
    OutputFiles.write(file, text);
    return file;
  }

  private Outcome profile(int stride, Object... more) {
    Llvm.assumeCompiler();
    return Outcome.of(
            Stream.concat(
                    Stream.of(
                        "profile",
                        write("a<b>.cl", STRIDED),
                        "--target gfx90a --check basic --global 131072 --local 256 f32x131072"
                            + " -DSTRIDE="
                            + stride),
                    Stream.of(more))
                .toArray())
        .expecting(0);
  }

  private static JsonObject json(Path file) {
    return JsonParser.parseString(InputFiles.readText(file, 1 << 26)).getAsJsonObject();
  }

  @Test
  void bankConflictsAreNamedWithTheirLine() {
    assertThat(profile(32).out())
        .containsPattern(
            "Bound by the LDS, busy \\d+% of the time: bank conflicts make accesses 32.0 times"
                + " longer, most at a<b>.cl:6\\.")
        .contains("sum += tile[at]", "ds_read_b32", "on MI210 (sampled");
    assertThat(profile(33).out()).contains("bank conflicts  1.0x");
  }

  @Test
  void aComparisonTellsWhichIsFasterAndWhere() {
    assertThat(profile(32, "--against @-USTRIDE,-DSTRIDE=33").out())
        .containsPattern("^B is [\\d.]+ times faster than A")
        .containsPattern("bank conflicts +A +32.0x\\s+B +1.0x")
        .containsPattern("in cycles a wave\\n.*\\n.* -[\\d,]+ +for \\(int i");
  }

  @Test
  void chromiumShowsThePageWithUsersTextAsText() throws Exception {
    Path page = directory.resolve("profile.html");
    profile(32, "--html", page);
    Path shown = directory.resolve("shown.html");
    Process chromium =
        new ProcessBuilder(
                Installed.program("chromium"),
                "--headless",
                "--no-sandbox",
                "--disable-gpu",
                "--disable-background-networking",
                "--user-data-dir=" + directory.resolve("browser"),
                "--dump-dom",
                page.toUri().toString())
            .redirectOutput(shown.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    assertThat(chromium.waitFor()).isZero();
    assertThat(Files.readString(shown))
        .contains(
            "a&lt;b&gt;.cl:6",
            "&lt;script&gt;",
            "<svg class=\"timeline\"",
            "<path class=\"lds\"",
            "<circle",
            "ds_read_b32")
        .doesNotContain("<script", "<b>", "rantoo", "NaN", "Infinity", "http:", "https:");
  }

  @Test
  void theSlicesOfATraceNest() {
    Path trace = directory.resolve("trace.json");
    profile(32, "--trace", trace);
    Map<Integer, List<JsonObject>> tracks =
        json(trace).getAsJsonArray("traceEvents").asList().stream()
            .map(JsonElement::getAsJsonObject)
            .filter(event -> event.get("ph").getAsString().equals("X"))
            .collect(Collectors.groupingBy(event -> event.get("tid").getAsInt()));
    assertThat(tracks).hasSizeGreaterThan(16);
    for (List<JsonObject> slices : tracks.values()) {
      var open = new ArrayDeque<BigDecimal>();
      for (JsonObject slice : slices) {
        BigDecimal start = slice.get("ts").getAsBigDecimal();
        BigDecimal end = start.add(slice.get("dur").getAsBigDecimal());
        open.removeIf(earlier -> earlier.compareTo(start) <= 0);
        assertThat(open).allMatch(outer -> outer.compareTo(end) >= 0);
        open.push(end);
      }
    }
  }

  private Path saxpy(String bound) {
    return write(
        "saxpy.case.toml",
        """
        source = '%s'
        %s
        buffers.x = { type = "f32", count = 4096 }
        launch = [{ global = [4096], local = [64], args = [2.0, "x", "x", 4096] }]
        """
            .formatted(Project.path("examples/saxpy.hsaco"), bound));
  }

  private JsonObject result(Path file, String options) {
    Path report = directory.resolve("report.json");
    Outcome.of("test", file, options + " --json", report).expecting(0);
    return json(report).getAsJsonArray("results").get(0).getAsJsonObject();
  }

  @Test
  void timingAddsCyclesAndMicrosecondsAtTheDevicesClock() {
    assertThat(result(saxpy(""), "-q").has("cycles")).isFalse();
    JsonObject warm = result(saxpy(""), "--timing");
    assertThat(warm.get("cycles").getAsDouble() / warm.get("device_us").getAsDouble())
        .isCloseTo(2498, within(0.01));
    assertThat(result(saxpy(""), "--timing --repeat 3").get("cycles"))
        .isEqualTo(warm.get("cycles"));
    assertThat(result(saxpy(""), "--cold").get("cycles").getAsLong())
        .isGreaterThan(warm.get("cycles").getAsLong());
  }

  @Test
  void aPrintedDescriptionIsADevice() {
    Path own = write("own.txt", Outcome.of("devices rx9070xt").expecting(0).out());
    assertThat(result(saxpy(""), "--device " + own).get("cycles"))
        .isEqualTo(result(saxpy(""), "--device rx9070xt").get("cycles"));
    assertThat(Outcome.of("test", saxpy(""), "--device mi30a").expecting(2).err())
        .contains("unknown device", "mi300a");
  }

  @Test
  void aCaseFailsBeyondItsBound() {
    long cycles = result(saxpy(""), "--timing").get("cycles").getAsLong();
    Outcome.of("test", saxpy("max_cycles = " + cycles)).expecting(0);
    Outcome.of("test", saxpy("max_cycles = { gfx942 = 1 }")).expecting(0);
    assertThat(
            Outcome.of("test", saxpy("max_cycles = { gfx1100 = " + (cycles - 1) + " }"))
                .expecting(1)
                .out())
        .contains("too slow");
  }

  @Test
  void aKernelThatFaultsHasNoProfile() {
    Outcome outcome =
        Outcome.of("profile", Project.path("examples/missing-wait.case.toml")).expecting(1);
    assertThat(outcome.err()).contains("missing-wait");
    assertThat(outcome.out()).isEmpty();
  }
}
