package org.wavemu.decoder.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wavemu.decoder.InputException;
import org.wavemu.testing.Project;

class TargetTest {
  @ParameterizedTest
  @CsvSource({
    "GFX90A, gfx90a",
    "Tahiti, gfx600",
    "gfx90a:xnack+:sramecc-, gfx90a:sramecc-:xnack+",
    "amdgcn-amd-amdhsa--gfx10-3-generic, gfx10-3-generic",
    "amdgcn-amd-amdhsa--gfx906:xnack-, gfx906:xnack-"
  })
  void findsATargetAsUsersWriteIt(String written, String id) {
    assertThat(Target.named(written).id()).isEqualTo(id);
  }

  @ParameterizedTest
  @CsvSource({
    "gxf1100, did you mean 'gfx1100'",
    "hawai, did you mean 'hawaii'",
    "gfx1100:xnack+, gfx1100 has no setting",
    "gfx90a:xnack, then + or -"
  })
  void saysWhatIsWrongWithAName(String written, String message) {
    assertThatThrownBy(() -> Target.named(written))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void offersNoNameWhenNoneIsNear() {
    assertThatThrownBy(() -> Target.named("x86_64")).hasMessage("unknown target 'x86_64'");
  }

  /** The flags are those that clang 22 and 23 write. */
  @ParameterizedTest
  @CsvSource({
    "gfx600, 0x20",
    "gfx90a, 0x53f",
    "gfx90a:sramecc-:xnack+, 0xb3f",
    "gfx1170, 0x5d",
    "gfx1310, 0x50",
    "gfx1250, 0x549",
    "gfx12-5-generic, 0x0100055b"
  })
  void readsAndWritesElfFlags(String id, int flags) {
    assertThat(Target.named(id).elfFlags()).isEqualTo(flags);
    assertThat(Target.fromElfFlags(flags).id()).isEqualTo(id);
  }

  @ParameterizedTest
  @CsvSource({
    "gfx1101, gfx11-generic, true",
    "gfx1170, gfx11-generic, false",
    "gfx906, gfx9-generic, true",
    "gfx908, gfx9-generic, false",
    "gfx950, gfx9-4-generic, true",
    "gfx1101, gfx1100, false",
    "gfx90a, gfx90a:xnack+, true",
    "gfx90a:xnack-, gfx90a:xnack+, false"
  })
  void knowsWhichCodeItRuns(String device, String built, boolean runs) {
    assertThat(Target.named(device).canRun(Target.named(built))).isEqualTo(runs);
  }

  @Test
  void agreesWithTheTableFromLlvm() throws IOException {
    Path table = Project.path("../shared/hardware/targets.csv");
    assumeTrue(Files.exists(table), table + " is absent");
    Map<String, Feature> sameFeatures =
        Map.of(
            "mai-insts", Feature.GFX908_INSTS,
            "gfx90a-insts", Feature.GFX90A_INSTS,
            "gfx940-insts", Feature.GFX940_INSTS,
            "gfx10-3-insts", Feature.GFX10_3_INSTS,
            "supports-wave32", Feature.WAVE32,
            "xnack-support", Feature.XNACK,
            "fast-fmaf", Feature.FAST_FMA_F32,
            "ocp-fp8-conversion-insts", Feature.OCP_FP8,
            "clusters", Feature.CLUSTERS,
            "1024-addressable-vgprs", Feature.VGPRS_1024);
    List<String> rows = Files.readAllLines(table);
    assertThat(Target.all()).hasSize(rows.size() - 1);
    for (String row : rows.subList(1, rows.size())) {
      String[] columns = row.split(",", -1);
      Target target = Target.named(columns[0]);
      List<String> features = List.of(columns[8].split(" ", -1));
      assertThat(row)
          .startsWith(
              "%s,%s,%s,%s,%d,%d,%d,"
                  .formatted(
                      target.name(),
                      String.join(" ", target.aliases()),
                      target.isaVersion(),
                      target.family(),
                      target.maxWavesPerSimd(),
                      target.ldsBytes(),
                      target.ldsBanks()));
      assertThat(features).contains("lds-alloc-granularity-" + target.ldsGranule());
      sameFeatures.forEach((name, feature) ->
          assertThat(target.has(feature))
              .as("%s %s", target, name)
              .isEqualTo(features.contains(name)));
    }
  }
}
