package org.wavemu.bench;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;
import org.wavemu.emulator.step.Machine;

/** What a whole test of three instructions costs: assembling, making the wave, and stepping. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class SteppingBenchmark {
  @Benchmark
  public int[] threeInstructions() {
    return Machine.of("gfx1100")
        .wave("v_add_nc_u32 v1, v0, 1\n v_cmp_lt_u32 vcc_lo, 4, v1\n v_cndmask_b32 v2, 0, v1")
        .vgpr(0, lane -> lane)
        .run()
        .vgpr(2);
  }
}
