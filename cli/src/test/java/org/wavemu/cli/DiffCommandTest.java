package org.wavemu.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wavemu.kernels.io.OutputFiles;
import org.wavemu.testing.Llvm;

class DiffCommandTest {
  private static final String KERNEL =
      """
      kernel void k(global float *out) {
        int i = get_global_id(0);
        out[i] = i;
        if (i >= FROM)
          out[i + STRAY] = i + 0.5f;
      }
      """;

  @TempDir Path folder;

  private Outcome diff(String a, String b, String options) {
    Llvm.assumeCompiler();
    Path source = folder.resolve("k@1.cl");
    OutputFiles.write(source, KERNEL);
    return Outcome.of(
        "diff",
        Path.of(source + "@" + a),
        "@" + b,
        "--source",
        source,
        "-DSTRAY=0 -DFROM=999 --flag=-w --global 128 --local 64 out=f32x128",
        options);
  }

  @Test
  void showsTheFirstDifferingElementAndEachSidesStore() {
    assertThat(diff("O0", "gfx900,O0,-DFROM=70", "--threads 2").expecting(1).out())
        .containsSubsequence(
            "out: 58 of 128 elements differ",
            "out[70] = 70.5 (0x428d0000) in B, but in A 70.0",
            "k@1.cl:3:",
            "A wrote out[70] here",
            "group (1, 0, 0), wave 0, lane 6",
            "> 0x",
            "global_store_b32",
            "k@1.cl:5:",
            "B wrote out[70] here",
            "> 0x",
            "global_store_dword");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "O2 | O3,wave64 | --threads 1 | 0",
        "O2 | O3,wave64 | --reduce | 1",
        "O2 | -DFROM=70 | --atol 0.5 | 0",
        "O2 | -DFROM=70 | --reduce | 0",
        "O2 | -DFROM=70 | --bisect | 1",
        "O2 | -DFROM=127,-DSTRAY=1 | --bisect | 1",
        "-DFROM=127,-DSTRAY=1 | O2 | --bisect | 125",
        "-DFROM=127,-DSTRAY=1 | O2 | --reduce | 1",
        "O2 | -DFROM=; | --bisect | 125",
        "O2 | -DFROM=; | --reduce | 2",
        "O2 | clang=absent | --threads 1 | 2"
      })
  void itsStatusSuitsBisectingAndReducing(String a, String b, String options, int status) {
    diff(a, b, options).expecting(status);
  }
}
