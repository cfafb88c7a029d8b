package org.wavemu.emulator.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.run.Builds;
import org.wavemu.emulator.run.LoadedCase;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.device.Gpus;
import org.wavemu.emulator.timing.device.Parameter;
import org.wavemu.kernels.cases.Case;
import org.wavemu.testing.Llvm;
import org.wavemu.testing.Project;

/** Holds whole kernels against their times on an MI300A. */
class Mi300aTest {
  private static final Gpu GPU = Gpus.find("mi300a");

  /** Where a fit starts. The DRAM rate is the one that matches RRZE's streams alone. */
  private static final Gpu START = GPU.with(Parameter.DRAM_GBS, 3350);

  private static final double SHORTEST_SCORED = 20;

  /** The values tried for each parameter that was chosen with these kernels in view. */
  private static final Map<Parameter, List<Double>> CHOICES =
      new EnumMap<>(
          Map.of(
              Parameter.FIRST_LAUNCH_NS, List.of(3000.0, 3800.0, 4600.0),
              Parameter.GROUP_INTERVAL, List.of(0.5, 0.75, 1.0, 1.25),
              Parameter.GROUP_START, List.of(30.0, 120.0, 300.0),
              Parameter.VECTOR_WAYS, List.of(32.0, 64.0, 128.0),
              Parameter.STORE_LATENCY, List.of(150.0, 210.0, 300.0, 450.0),
              Parameter.LOADED_LATENCY, List.of(1.0, 1.5, 2.0),
              Parameter.DRAM_GBS, List.of(3000.0, 3350.0, 3700.0)));

  private record Measured(String file, double microseconds, CycleModel model) {
    static Measured run(Map<String, String> row) {
      Case spec = Case.read(Project.path("bench/timing/" + row.get("case")));
      Builds builds = Builds.standard();
      var loaded =
          new LoadedCase(
              spec,
              builds.build(spec, builds.first(spec)),
              Options.defaults().withChecks(Options.Checks.NONE),
              TimingOptions.DEFAULT);
      assertThat(loaded.launchAll()).isEmpty();
      return new Measured(
          row.get("case"), Hardware.number(row, "measured_us"), loaded.cycleModel().orElseThrow());
    }

    /** atax and bicg differ only in how they start, so they count as one. */
    String kernel() {
      return file.substring(0, file.indexOf('-')).replace("bicg", "atax");
    }

    /** The logarithm of predicted over measured. */
    double miss(Gpu gpu) {
      return Math.log(model.timingOn(gpu).microseconds() / microseconds);
    }
  }

  private static List<Map<String, String>> index() {
    Llvm.assumeCompiler();
    return Hardware.rows(Project.path("bench/timing/index.csv"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"atax-384", "nbody-256", "fir-65536-64", "vectoradd-1024", "vectoradd-4194304"})
  void aSmallCaseIsWithinATenth(String name) {
    Map<String, String> row =
        index().stream()
            .filter(each -> each.get("case").equals(name + Case.SUFFIX))
            .findFirst()
            .orElseThrow();
    assertThat(Math.exp(Measured.run(row).miss(GPU))).isBetween(0.9, 1.1);
  }

  @Test
  void allCasesAsShippedAndWithEachKernelLeftOutOfTheFit() {
    assumeTrue(Boolean.getBoolean("wavemu.sweep"), "set wavemu.sweep to run all cases");
    List<Measured> cases = index().stream().map(Measured::run).toList();
    Map<Measured, Double> misses = new LinkedHashMap<>();
    cases.forEach(each -> misses.put(each, each.miss(GPU)));
    assertThat(report("as shipped", misses))
        .matches(errors -> errors.median() <= 15 && errors.mean() <= 20);
    cases.forEach(each -> misses.put(each, each.miss(START)));

    // A fit searches all combinations, taking the parameters' effects to multiply.
    Map<Gpu, double[]> combinations =
        Map.of(START, cases.stream().mapToDouble(misses::get).toArray());
    for (Parameter parameter : CHOICES.keySet()) {
      combinations = vary(combinations, parameter, cases, misses);
    }
    Map<Measured, Double> leftOut = new LinkedHashMap<>();
    for (String kernel : cases.stream().map(Measured::kernel).distinct().toList()) {
      ToDoubleFunction<double[]> loss =
          all ->
              IntStream.range(0, all.length)
                  .filter(i -> !cases.get(i).kernel().equals(kernel))
                  .mapToDouble(i -> Math.abs(all[i]))
                  .sum();
      Gpu fitted =
          Collections.min(
                  combinations.entrySet(),
                  Map.Entry.comparingByValue(Comparator.comparingDouble(loss)))
              .getKey();
      System.out.println(
          "without "
              + kernel
              + ": "
              + CHOICES.keySet().stream()
                  .map(each -> each.key() + " " + fitted.get(each))
                  .toList());
      cases.stream()
          .filter(each -> each.kernel().equals(kernel))
          .forEach(each -> leftOut.put(each, each.miss(fitted)));
    }
    // The mean is not held: only atax tells the vector cache's ways, so it suffers when left out.
    assertThat(report("left out", leftOut).median()).isLessThanOrEqualTo(15);
  }

  private static Map<Gpu, double[]> vary(
      Map<Gpu, double[]> known,
      Parameter parameter,
      List<Measured> cases,
      Map<Measured, Double> misses) {
    Map<Gpu, double[]> varied = new LinkedHashMap<>();
    for (double value : CHOICES.get(parameter)) {
      double[] effects =
          cases.stream()
              .mapToDouble(each ->
                  value == START.get(parameter)
                      ? 0
                      : each.miss(START.with(parameter, value)) - misses.get(each))
              .toArray();
      known.forEach((gpu, before) ->
          varied.put(
              gpu.with(parameter, value),
              IntStream.range(0, before.length)
                  .mapToDouble(i -> before[i] + effects[i])
                  .toArray()));
    }
    return varied;
  }

  private record Errors(double median, double mean) {}

  private static Errors report(String title, Map<Measured, Double> misses) {
    misses.forEach((each, miss) ->
        System.out.printf("  %-40s %+6.1f%%%n", each.file(), 100 * Math.expm1(miss)));
    double[] errors =
        misses.entrySet().stream()
            .filter(each -> each.getKey().microseconds() >= SHORTEST_SCORED)
            .mapToDouble(each -> 100 * Math.abs(Math.expm1(each.getValue())))
            .sorted()
            .toArray();
    double median = (errors[(errors.length - 1) / 2] + errors[errors.length / 2]) / 2;
    double mean = DoubleStream.of(errors).average().orElseThrow();
    System.out.printf(
        "%s: median %.1f%%, mean %.1f%%, over %d cases%n", title, median, mean, errors.length);
    return new Errors(median, mean);
  }
}
