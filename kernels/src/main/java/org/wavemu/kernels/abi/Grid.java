package org.wavemu.kernels.abi;

import org.wavemu.decoder.InputException;

/**
 * The work-items of a launch. Where the global size is no multiple of the local size, the last
 * work-group along that axis is partial. Axes are numbered 0, 1 and 2; unused ones have size 1.
 *
 * @param dimensions 1 to 3
 * @param global work-items in all
 * @param local work-items in a full work-group
 */
public record Grid(int dimensions, Size global, Size local) {
  private static final long MOST_ALONG_AN_AXIS = 0xffffffffL;

  /** An extent along three axes. */
  public record Size(long x, long y, long z) {
    public long along(int axis) {
      return axis == 0 ? x : axis == 1 ? y : z;
    }

    /** The product of the three, or {@link Long#MAX_VALUE} if that is more. */
    public long volume() {
      return (double) x * y * z >= 0x1p63 ? Long.MAX_VALUE : x * y * z;
    }

    private static Size of(long... sizes) {
      return new Size(sizes[0], sizes.length > 1 ? sizes[1] : 1, sizes.length > 2 ? sizes[2] : 1);
    }
  }

  public Grid {
    for (int axis = 0; axis < 3; axis++) {
      check("global", global.along(axis), MOST_ALONG_AN_AXIS);
      check("local", local.along(axis), Integer.MAX_VALUE);
    }
  }

  private static void check(String which, long size, long limit) {
    if (size < 1 || size > limit) {
      throw new InputException(
          "a %s size must be from 1 to %d, not %d".formatted(which, limit, size));
    }
  }

  /** A grid of one dimension. */
  public static Grid of(long global, long local) {
    return of(new long[] {global}, new long[] {local});
  }

  /** A grid measured in work-items, as OpenCL has it. */
  public static Grid of(long[] global, long[] local) {
    int dimensions = Math.max(global.length, local.length);
    if (global.length == 0 || local.length == 0 || dimensions > 3) {
      throw new InputException("a grid and its work-groups have 1 to 3 dimensions");
    }
    return new Grid(dimensions, Size.of(global), Size.of(local));
  }

  public long global(int axis) {
    return global.along(axis);
  }

  public int local(int axis) {
    return (int) local.along(axis);
  }

  /** The work-groups along an axis, a partial one included. */
  public long groups(int axis) {
    return Math.ceilDiv(global(axis), local(axis));
  }

  /** The work-groups in all. */
  public long groupCount() {
    return new Size(groups(0), groups(1), groups(2)).volume();
  }

  /** The size along an axis of the work-group with this id, which is less in a partial one. */
  public int groupSize(int axis, long groupId) {
    return (int) Math.min(local(axis), global(axis) - groupId * local(axis));
  }

  /** The size along an axis of the partial work-group, or zero if there is none. */
  public int remainder(int axis) {
    return (int) (global(axis) % local(axis));
  }
}
