package org.wavemu.kernels.object;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Occupancy;
import org.wavemu.decoder.target.RegisterFile;
import org.wavemu.decoder.target.Target;
import org.wavemu.testing.Llvm;

/** With {@code -Dwavemu.sweep=true}, this covers every target that LLVM 22 knows. */
class ClangOccupancyTest {
  private static final boolean SWEEP = Boolean.getBoolean("wavemu.sweep");
  private static final int KERNELS = SWEEP ? 200 : 25;
  private static final Pattern REMARK = Pattern.compile("Occupancy \\[waves/SIMD]: (\\d+)");

  static Stream<Arguments> modes() {
    String names =
        SWEEP
            ? Llvm.run("clang", "--target=amdgcn", "--print-supported-cpus")
            : "gfx600 gfx700 gfx802 gfx900 gfx908 gfx90a gfx950 gfx1010 gfx1030 gfx1100 gfx1201"
                + " gfx1250";
    List<String> known = List.of(names.split("\\s+", -1));
    List<Arguments> modes = new ArrayList<>();
    for (Target target :
        Target.all().stream().filter(each -> known.contains(each.name())).toList()) {
      for (int waveSize : target.waveSizes()) {
        modes.add(Arguments.of(target, waveSize, "-mno-cumode"));
        if (target.has(Feature.WGP_MODE) && (SWEEP || waveSize == 32)) {
          modes.add(Arguments.of(target, waveSize, "-mcumode"));
        }
      }
    }
    return modes.stream();
  }

  @ParameterizedTest
  @MethodSource("modes")
  void agreesWithClang(Target target, int waveSize, String mode, @TempDir Path directory)
      throws IOException {
    var random = new Random(target.name().hashCode() + waveSize);
    var source = new StringBuilder();
    for (int i = 0; i < KERNELS; i++) {
      source.append(kernel("k" + i, target, waveSize, random));
    }
    Path file = Files.writeString(directory.resolve("k.cl"), source);
    Path output = directory.resolve("k.o");
    String remarks =
        Llvm.run(
            "clang",
            "--target=amdgcn-amd-amdhsa",
            "-mcpu=" + target,
            mode,
            "-nogpulib",
            "-O1",
            "-w",
            waveSize == 64 ? "-mwavefrontsize64" : "-mno-wavefrontsize64",
            "-Rpass-analysis=kernel-resource-usage",
            "-c",
            file,
            "-o",
            output);

    List<Integer> waves = new ArrayList<>();
    for (Kernel kernel : CodeObjects.read(output, null).kernels()) {
      int size = kernel.metadata().orElseThrow().maxWorkGroupSize();
      waves.add(
          new Occupancy(target, kernel.resourceUse(size, kernel.descriptor().ldsBytes()))
              .wavesPerSimd());
    }

    assertThat(waves)
        .hasSize(KERNELS)
        .isEqualTo(
            REMARK.matcher(remarks).results().map(each -> Integer.valueOf(each.group(1))).toList());
  }

  private static String kernel(String name, Target target, int waveSize, Random random) {
    int size = 1 + skewed(1023, random);
    RegisterFile file = RegisterFile.vector(target, waveSize);
    int mostVgprs = Math.min(256, file.total() / Math.ceilDiv(size, 2 * waveSize));
    String agpr = target.has(Feature.AGPRS) ? ", \"a" + skewed(mostVgprs / 2, random) + "\"" : "";
    return """
    __attribute__((reqd_work_group_size(%d, 1, 1))) kernel void %s() {
      local char lds[%d];
      __asm__ volatile("" :: "s"(lds) : "v%d", "s%d"%s);
    }
    """
        .formatted(
            size,
            name,
            1 + skewed(target.ldsBytes(), random),
            skewed(mostVgprs, random),
            random.nextInt(RegisterFile.scalar(target).addressable() - 6),
            agpr);
  }

  /** Mostly small, so that each resource is sometimes the limit. */
  private static int skewed(int bound, Random random) {
    return (int) (bound * Math.pow(random.nextDouble(), 3));
  }
}
