package org.wavemu.emulator.generated;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.Device;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.dispatch.Launch;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.kernels.abi.ArgumentValue;
import org.wavemu.kernels.abi.Grid;
import org.wavemu.kernels.compile.BuildOptions;
import org.wavemu.kernels.compile.Compiler;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.memory.Allocation;
import org.wavemu.testing.Llvm;

/**
 * Random kernels, compiled by clang, give what the host computes, and no check objects to them.
 * {@code -Dwavemu.kernels=N} runs N on each build, from the seed {@code -Dwavemu.seed}.
 */
class RandomKernelsTest {
  private static final int KERNELS = Integer.getInteger("wavemu.kernels", 2);
  private static final int FIRST_SEED = Integer.getInteger("wavemu.seed", 0);
  private static final int KERNELS_IN_A_FILE = 25;
  private static final int SEEDS_OF_A_BUILD = 100_000;
  private static final List<String> EXACT_FLOATS =
      List.of(
          "-w", "-cl-fp32-correctly-rounded-divide-sqrt", "-Xclang", "-fdenormal-fp-math-f32=ieee");

  @ParameterizedTest
  @CsvSource({
    "1, gfx600, 64, 2", "2, gfx700, 64, 2", "3, gfx803, 64, 2", "4, gfx900, 64, 2",
    "5, gfx90a, 64, 2", "6, gfx950, 64, 2", "7, gfx1010, 64, 2", "8, gfx1030, 32, 2",
    "9, gfx1100, 32, 2", "10, gfx1151, 64, 2", "11, gfx1201, 32, 2", "12, gfx1250, 32, 2",
    "13, gfx803, 64, 0", "14, gfx1201, 64, 0"
  })
  void agreeWithTheHost(int build, String target, int waveSize, int level, @TempDir Path folder)
      throws IOException {
    Llvm.assumeCompiler();
    BuildOptions options =
        BuildOptions.of(Target.named(target))
            .withWaveSize(waveSize)
            .withOptimization(level)
            .withFlags(EXACT_FLOATS, folder);
    int first = FIRST_SEED + build * SEEDS_OF_A_BUILD;
    var failures = new ArrayList<String>();

    for (int done = 0; done < KERNELS; done += KERNELS_IN_A_FILE) {
      List<RandomKernel> kernels =
          IntStream.range(done, Math.min(KERNELS, done + KERNELS_IN_A_FILE))
              .mapToObj(n -> new RandomKernel(first + n))
              .toList();
      String source = kernels.stream().map(RandomKernel::source).collect(Collectors.joining());
      Path file = Files.writeString(folder.resolve("random.cl"), RandomKernel.PRELUDE + source);
      CodeObject object = Compiler.installed().build(file, options);
      kernels.forEach(kernel -> run(object, kernel, failures::add));
    }

    assertThat(failures).isEmpty();
  }

  private static void run(CodeObject object, RandomKernel kernel, Consumer<String> failures) {
    var device = new Device(Options.defaults());
    long[] expected = kernel.expected();
    Allocation in = device.allocate("in", Long.BYTES * RandomKernel.ITEMS);
    Allocation out = device.allocate("out", (long) Long.BYTES * expected.length);
    in.bytes().copyFrom(MemorySegment.ofArray(kernel.input()));
    var launch =
        new Launch(
            object.kernel(kernel.name()),
            Grid.of(RandomKernel.ITEMS, RandomKernel.ITEMS),
            List.of(ArgumentValue.pointer(in.address()), ArgumentValue.pointer(out.address())));

    List<Fault> faults = device.load(object).launch(launch).faults();

    long[] actual = out.bytes().toArray(ValueLayout.JAVA_LONG_UNALIGNED);
    int wrong = Arrays.mismatch(actual, expected);
    if (!faults.isEmpty()) {
      failures.accept(faults.getFirst().toString());
    } else if (wrong >= 0) {
      failures.accept(
          "%s: result %d of work-item %d is %x, not %x"
              .formatted(
                  kernel.name(),
                  wrong % RandomKernel.RESULTS,
                  wrong / RandomKernel.RESULTS,
                  actual[wrong],
                  expected[wrong]));
    }
  }
}
