package org.wavemu.kernels.cases;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.wavemu.kernels.data.ElementType;
import org.wavemu.kernels.data.Elements;
import org.wavemu.kernels.data.Tolerance;

/**
 * What a case expects.
 *
 * @param stdout what the kernels print
 * @param fault the kind of fault that the run must stop with
 */
public record Expectations(
    List<Contents> buffers, @Nullable String stdout, @Nullable String fault) {
  public static final Expectations NONE = new Expectations(List.of(), null, null);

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

  public boolean isEmpty() {
    return buffers.isEmpty() && stdout == null && fault == null;
  }
}
