package org.wavemu.emulator.dispatch;

import java.util.List;
import org.wavemu.kernels.abi.ArgumentValue;
import org.wavemu.kernels.abi.Grid;
import org.wavemu.kernels.object.Kernel;

/**
 * One run of a kernel over a grid.
 *
 * @param sharedBytes dynamic LDS, for HIP's {@code extern __shared__}
 * @param stackBytes scratch for each work-item of a kernel with a dynamic stack, beyond its own
 * @param stepLimit the most wave-instructions for one work-group
 */
public record Launch(
    Kernel kernel,
    Grid grid,
    List<ArgumentValue> arguments,
    int sharedBytes,
    int stackBytes,
    long stepLimit) {
  public static final int DEFAULT_STACK_BYTES = 8192;
  public static final long DEFAULT_STEP_LIMIT = 200_000_000;

  public Launch(Kernel kernel, Grid grid, List<ArgumentValue> arguments) {
    this(kernel, grid, arguments, 0, DEFAULT_STACK_BYTES, DEFAULT_STEP_LIMIT);
  }

  /** The scratch memory of one work-item. */
  long scratchBytes() {
    return (long) kernel.descriptor().scratchBytes()
        + (kernel.descriptor().usesDynamicStack() ? stackBytes : 0);
  }
}
