package org.wavemu.kernels.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wavemu.kernels.cases.CaseFuzzer;
import org.wavemu.kernels.data.NpyFuzzer;
import org.wavemu.kernels.object.Samples;
import org.wavemu.testing.Project;

/** Damaged files end in a result or an {@code InputException}, never in another exception. */
class DamagedInputTest {
  private static final int INPUTS = 500;

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--offload-device-only --no-gpu-bundle-output -g",
        "--offload-device-only --offload-compress",
        "-c -gdwarf-4"
      })
  void binaries(String flags) throws IOException {
    damage(
        Samples.build(directory.resolve("k"), "--offload-arch=gfx900 " + flags),
        BinaryFuzzer::accepts);
  }

  @Test
  void assembly() throws IOException {
    damage(
        Samples.assembly(directory.resolve("k.s"), "--offload-arch=gfx1100"),
        AssemblyFuzzer::accepts);
  }

  @Test
  void npyFiles() throws IOException {
    damage(Project.path("kernels/src/test/resources/npy/fortran.npy"), NpyFuzzer::accepts);
  }

  @Test
  void caseFiles() throws IOException {
    damage(Project.path("corpus/forms/hip_structs/structs.case.toml"), CaseFuzzer::accepts);
  }

  private static void damage(Path file, Predicate<byte[]> reader) throws IOException {
    byte[] sound = Files.readAllBytes(file);
    var random = new Random(1);
    Set<Boolean> outcomes = new HashSet<>();
    for (int i = 0; i < INPUTS; i++) {
      byte[] input =
          Arrays.copyOf(sound, i % 10 == 0 ? 1 + random.nextInt(sound.length) : sound.length);
      for (int changes = random.nextInt(8); changes > 0; changes--) {
        input[random.nextInt(input.length)] = (byte) random.nextInt();
      }
      outcomes.add(reader.test(input));
    }
    assertThat(outcomes).containsExactlyInAnyOrder(true, false);
  }
}
