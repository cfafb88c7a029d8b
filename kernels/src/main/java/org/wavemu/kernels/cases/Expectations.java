package org.wavemu.kernels.cases;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.data.ElementType;
import org.wavemu.kernels.data.Elements;
import org.wavemu.kernels.data.Tolerance;

/**
 * What a case expects.
 *
 * @param stdout what the kernels print
 * @param fault the kind of fault that the run must stop with
 * @param mostCycles bounds on the predicted cycles, by the name of a target
 */
public record Expectations(
    List<Contents> buffers,
    @Nullable String stdout,
    @Nullable String fault,
    Map<String, Long> mostCycles) {
  /** The key in {@code mostCycles} of a bound that holds on every target. */
  static final String ANY_TARGET = "";

  public static final Expectations NONE = new Expectations(List.of(), null, null, Map.of());

  /**
   * What one buffer must hold in the end.
   *
   * @param place the file and line, followed by a colon and a space, to start messages with
   * @param file where the values are, unless the case lists them. It is opened only when the values
   *     are asked for, so that it can be recorded first
   */
  public record Contents(
      String place,
      String buffer,
      ElementType type,
      @Nullable Path file,
      Supplier<Elements> values,
      Tolerance tolerance) {}

  Expectations withMostCycles(Map<String, Long> bounds) {
    return new Expectations(buffers, stdout, fault, bounds);
  }

  public Optional<Long> mostCyclesOn(Target target) {
    return Optional.ofNullable(mostCycles.getOrDefault(target.name(), mostCycles.get(ANY_TARGET)));
  }

  public boolean isEmpty() {
    return buffers.isEmpty() && stdout == null && fault == null;
  }
}
