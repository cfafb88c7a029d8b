package org.wavemu.emulator.timing.device;

import static org.wavemu.emulator.timing.device.Parameter.DRAM_GBS;
import static org.wavemu.emulator.timing.device.Parameter.DRAM_LATENCY;
import static org.wavemu.emulator.timing.device.Parameter.GL1_GBS;
import static org.wavemu.emulator.timing.device.Parameter.GL1_KIB;
import static org.wavemu.emulator.timing.device.Parameter.GL1_LATENCY;
import static org.wavemu.emulator.timing.device.Parameter.L2_GBS;
import static org.wavemu.emulator.timing.device.Parameter.L2_KIB;
import static org.wavemu.emulator.timing.device.Parameter.L2_LATENCY;
import static org.wavemu.emulator.timing.device.Parameter.L3_GBS;
import static org.wavemu.emulator.timing.device.Parameter.L3_KIB;
import static org.wavemu.emulator.timing.device.Parameter.L3_LATENCY;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;

/**
 * A real GPU as the cycle model sees it.
 *
 * @param figures one for every parameter
 */
public record Gpu(String name, Map<Parameter, Figure> figures) {
  /** A number, and where it is from. */
  public record Figure(double value, String source) {}

  public double get(Parameter parameter) {
    return figure(parameter).value();
  }

  /** A parameter that counts whole things. */
  public int whole(Parameter parameter) {
    return (int) Math.round(get(parameter));
  }

  public Figure figure(Parameter parameter) {
    return Objects.requireNonNull(figures.get(parameter));
  }

  /** The same GPU with one number changed. */
  public Gpu with(Parameter parameter, double value) {
    var changed = new EnumMap<>(figures);
    changed.put(parameter, new Figure(value, "changed"));
    return new Gpu(name, changed);
  }

  /** Whether a SIMD takes one instruction of each wave every fourth cycle, as in GCN and CDNA. */
  public boolean isGcn() {
    return whole(Parameter.SIMD_LANES) == 16;
  }

  /** The least cycles between two instructions of a wave. */
  public int cadence() {
    return isGcn() ? 4 : 1;
  }

  public double microseconds(double cycles) {
    return cycles / get(Parameter.CLOCK_MHZ);
  }

  /** The shared levels of memory, nearest first. The last is DRAM. */
  public List<Level> levels() {
    return Stream.of(
            level("GL1", GL1_KIB, whole(Parameter.GL1_COUNT), GL1_LATENCY, GL1_GBS),
            level("L2", L2_KIB, whole(Parameter.L2_COUNT), L2_LATENCY, L2_GBS),
            level("L3", L3_KIB, 1, L3_LATENCY, L3_GBS),
            level("DRAM", null, 1, DRAM_LATENCY, DRAM_GBS))
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Level> level(
      String title, @Nullable Parameter kib, int instances, Parameter latency, Parameter gbs) {
    long bytes = kib == null ? 0 : 1024L * whole(kib);
    double bytesPerCycle = Math.max(1, get(gbs)) * 1000 / get(Parameter.CLOCK_MHZ);
    return kib != null && bytes == 0
        ? Optional.empty()
        : Optional.of(
            new Level(title, bytes, instances, whole(latency), bytesPerCycle, kib != GL1_KIB));
  }

  /** Refuses a target whose code this GPU's pipeline could not run. */
  public void requireFit(Target target) {
    if (isGcn() == target.has(Feature.WAVE32)) {
      throw new InputException(
          "the %s has the pipeline of %s, so it cannot time code for %s; change --device or --target"
              .formatted(name, isGcn() ? "GCN and CDNA" : "RDNA", target.name()));
    }
  }
}
