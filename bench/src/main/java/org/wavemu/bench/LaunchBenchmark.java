package org.wavemu.bench;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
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
import org.wavemu.kernels.abi.ArgumentValue;
import org.wavemu.kernels.abi.Grid;

/** What a launch of one wave costs through the Java API, beyond its instructions. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class LaunchBenchmark {
  @Param({"BASIC", "ALL"})
  public Options.Checks checks;

  private Program program;
  private Launch launch;

  @Setup
  public void load() {
    var device = new Device(Options.defaults().withChecks(checks));
    program = device.load(Kernels.around(""));
    var buffer = ArgumentValue.pointer(device.allocate("buffer", 128).address());
    launch = new Launch(program.object().onlyKernel(), Grid.of(32, 32), List.of(buffer));
  }

  @Benchmark
  public LaunchResult oneWave() {
    return program.launch(launch).orThrow();
  }
}
