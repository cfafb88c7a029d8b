package org.wavemu.kernels.cases;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.kernels.abi.Grid;

/**
 * One launch of a case.
 *
 * @param place the file and line, followed by a colon and a space, to start messages with
 * @param kernel may be left out when the program has only one
 * @param global work-items in each of one to three dimensions
 * @param local work-items of a group, in as many dimensions
 * @param stack bytes for each work-item, added to the scratch of a kernel with a dynamic stack
 * @param shared bytes of dynamic LDS
 */
public record CaseLaunch(
    String place,
    @Nullable String kernel,
    List<Long> global,
    List<Long> local,
    int stack,
    int shared,
    List<Arg> args) {
  public static final int DEFAULT_STACK = 8192;

  public Grid grid() {
    return Grid.of(array(global), array(local));
  }

  private static long[] array(List<Long> sizes) {
    return sizes.stream().mapToLong(Long::longValue).toArray();
  }
}
