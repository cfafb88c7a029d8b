package org.wavemu.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;
import org.wavemu.kernels.cases.Case;
import org.wavemu.kernels.io.OutputFiles;
import org.wavemu.testing.Llvm;
import org.wavemu.testing.Project;

class TestCommandTest {
  @TempDir Path folder;
  private String good;

  @BeforeEach
  void copyExample() throws IOException {
    Files.copy(Project.path("examples/saxpy.hsaco"), folder.resolve("saxpy.hsaco"));
    good = Files.readString(Project.path("examples/saxpy.case.toml"));
  }

  private void write(String name, String text) {
    OutputFiles.write(folder.resolve(name + Case.SUFFIX), text);
  }

  private List<JsonObject> results(int status, String options) throws IOException {
    Path json = folder.resolve("report.json");
    Outcome.of("test", folder, options, "--json", json).expecting(status);
    return JsonParser.parseString(Files.readString(json))
        .getAsJsonObject()
        .getAsJsonArray("results")
        .asList()
        .stream()
        .map(JsonElement::getAsJsonObject)
        .toList();
  }

  private static List<String> column(List<JsonObject> results, String key) {
    return results.stream().map(result -> result.get(key).toString().replace("\"", "")).toList();
  }

  private void writeOneOfEachOutcome() {
    write("a", "not toml");
    write("b", good.replace("18.5", "19"));
    write("c", good.replace("\"y\", 8]", "\"y\", 9]"));
    write("d", "except = ['gfx11']\n" + good);
    write("e", good);
  }

  @Test
  void oneBadCaseNeverStopsTheRest() throws IOException {
    writeOneOfEachOutcome();

    List<JsonObject> results = results(2, "-q");

    assertThat(column(results, "status")).containsExactly("error", "fail", "fail", "skip", "pass");
    assertThat(column(results, "fault"))
        .containsExactly("null", "null", "out-of-bounds", "null", "null");
    assertThat(results.get(1).get("details").getAsString())
        .contains("y[7] = 18.5 (0x41940000), expected 19.0");
    assertThat(results.get(2).get("faults").toString())
        .contains("\"kernel\":\"saxpy\"", "\"lanes\":[8]", "\"line\":3");
    assertThat(results.get(4).get("wave_instructions").getAsLong()).isPositive();
  }

  @Test
  void junitXmlKeepsUsersTextAsText() throws Exception {
    writeOneOfEachOutcome();
    write("f<&\u001b", good.replace("\"saxpy\"", "\"]]><b>\\u001b[2J\""));

    Outcome outcome = Outcome.of("test", folder, "--junit-xml", folder.resolve("report.xml"));

    Document xml =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("report.xml").toFile());
    assertThat(
            Stream.of("testcase", "failure", "error", "skipped", "b")
                .map(tag -> xml.getElementsByTagName(tag).getLength()))
        .containsExactly(6, 2, 2, 1, 0);
    assertThat(xml.getElementsByTagName("failure").item(1).getTextContent())
        .contains("out-of-bounds", "lane 8", "global_load");
    assertThat(outcome.out()).contains("]]><b>").doesNotContain("\u001b");
  }

  @Test
  void shardsTakeEachCaseOnce() throws IOException {
    IntStream.range(0, 5).forEach(i -> write("n" + i, good));
    List<String> seen = new ArrayList<>();
    for (int shard = 1; shard <= 3; shard++) {
      seen.addAll(column(results(0, "--shard " + shard + "/3"), "case"));
    }

    assertThat(seen).hasSize(5).doesNotHaveDuplicates();
    assertThat(results(0, "--shard 6/6")).isEmpty();
    Outcome.of("test", folder, "--shard 0/3").expecting(2);
  }

  @Test
  void eachRepeatStartsFromFreshBuffers() throws IOException {
    write("a", good);

    assertThat(column(results(0, "--repeat 3"), "wave_instructions"))
        .isEqualTo(column(results(0, "-q"), "wave_instructions"));
  }

  @Test
  void aCodeObjectRunsOnItsOwnTarget() throws IOException {
    write("a", good);

    assertThat(results(0, "--target gfx900,gfx942"))
        .singleElement()
        .asString()
        .contains("\"target\":\"gfx1100\",\"wave\":32,\"status\":\"pass\"");
    assertThat(column(results(0, "--wave 64"), "status")).containsExactly("skip");
  }

  @Test
  void whatACaseOrTargetRulesOutIsSkipped() throws IOException {
    Llvm.assumeCompiler();
    Files.copy(Project.path("examples/saxpy.cl"), folder.resolve("saxpy.cl"));
    write("a", "targets = ['gfx900', 'gfx1100']\n" + good.replace(".hsaco", ".cl"));

    assertThat(column(results(0, "-q"), "wave")).containsExactly("64", "32");
    assertThat(column(results(0, "--target gfx900,gfx1100,gfx1201 --wave 32,64"), "status"))
        .containsExactly("skip", "pass", "pass", "pass", "skip", "skip");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "`` | 0 | no value was compared",
        "fault = 'trap' | 1 | expected the fault trap, but got none",
        "fault = 'tarp' | 2 | did you mean 'trap'?",
        "stdout = 'hello' | 1 | stdout differs at line 1",
        "y = { values = [1] } | 2 | a.case.toml:15: expect.y: 8 f32 cannot be compared with 1 f32"
      })
  void saysHowAnExpectationFared(String expectation, int status, String message) {
    write("a", good.replaceFirst("y = \\{ values.*", expectation));

    assertThat(Outcome.of("test", folder).expecting(status).out()).contains(message);
  }

  @Test
  void findingNoCaseIsAMistake() {
    assertThat(Outcome.of("test", folder).expecting(2).err()).contains("no *.case.toml");
    assertThat(Outcome.of("test", folder.resolve("absent")).expecting(2).err())
        .contains("no such file");
  }
}
