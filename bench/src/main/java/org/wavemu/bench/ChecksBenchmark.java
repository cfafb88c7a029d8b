package org.wavemu.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.run.Builds;
import org.wavemu.emulator.run.LoadedCase;
import org.wavemu.kernels.cases.Case;

/** What the checks for waits and hazards add to the speed cases, on one thread. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class ChecksBenchmark {
  @Param({"gemm", "hash", "histogram", "mandelbrot", "nbody", "stencil"})
  public String name;

  @Param({"NONE", "BASIC"})
  public Options.Checks checks;

  private LoadedCase loaded;

  @Setup
  public void load() {
    Case spec = Case.read(Path.of("cases", name + ".case.toml"));
    Builds builds = Builds.standard();
    Options options = Options.defaults().withChecks(checks).withThreads(1);
    loaded = new LoadedCase(spec, builds.build(spec, builds.first(spec)), options);
  }

  @Setup(Level.Invocation)
  public void refill() {
    loaded.reset();
  }

  @Benchmark
  public List<Fault> launches() {
    return loaded.launchAll();
  }
}
