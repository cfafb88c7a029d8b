package org.wavemu.bench;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.wavemu.emulator.Device;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.Program;
import org.wavemu.emulator.dispatch.Launch;
import org.wavemu.emulator.dispatch.LaunchResult;
import org.wavemu.emulator.dispatch.Tier;
import org.wavemu.kernels.abi.ArgumentValue;
import org.wavemu.kernels.abi.Grid;

/** The time of one wave32 instruction of each kind, in each tier, with its share of the loop. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class InstructionBenchmark {
  private static final int ROUNDS = 10_000;
  private static final int COPIES = 16;

  /** An instruction to repeat. {@code v1} holds each lane's byte offset. */
  public enum Kind {
    SCALAR("s_mul_i32 s3, s3, s2"),
    INTEGER("v_xad_u32 v2, v2, v1, v1"),
    FLOAT("v_fma_f32 v2, v2, 0.5, 1.0"),
    DOUBLE("v_fma_f64 v[2:3], v[2:3], 0.5, 1.0"),
    LDS("ds_load_b32 v2, v1"),
    GLOBAL("global_load_b32 v2, v1, s[0:1]");

    private final String text;

    Kind(String text) {
      this.text = text;
    }
  }

  @Param public Kind kind;

  @Param({"INTERPRETED", "ADAPTIVE"})
  public Tier tier;

  private Program program;
  private Launch launch;

  @Setup
  public void load() {
    String loop =
        """
          s_load_b64 s[0:1], s[0:1]
          v_lshlrev_b32 v1, 2, v0
          s_mov_b32 s2, %d
        loop:
          s_waitcnt 0
        %s
          s_sub_u32 s2, s2, 1
          s_cbranch_scc0 loop
        """
            .formatted(ROUNDS - 1, (kind.text + "\n").repeat(COPIES));
    var device = new Device(Options.defaults().withChecks(Options.Checks.BASIC).withTier(tier));
    program = device.load(Kernels.around(loop));
    var buffer = ArgumentValue.pointer(device.allocate("buffer", 128).address());
    launch = new Launch(program.object().onlyKernel(), Grid.of(32, 32), List.of(buffer));
  }

  @Benchmark
  @OperationsPerInvocation(ROUNDS * COPIES)
  public LaunchResult instruction() {
    return program.launch(launch).orThrow();
  }
}
