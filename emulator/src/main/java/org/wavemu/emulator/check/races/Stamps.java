package org.wavemu.emulator.check.races;

import java.util.List;
import org.wavemu.emulator.fault.GroupId;
import org.wavemu.kernels.abi.Grid;

/**
 * Packs who made an access, when and where into one long. From the top: the group, the wave, the
 * stream, the count in that stream, the pc and the kind. The fields are as wide as the launch
 * needs, and the count gets the rest. No stamp is 0.
 */
final class Stamps {
  static final long NONE = 0;

  private static final List<Touch> TOUCHES = List.of(Touch.values());
  private static final int TOUCH_BITS = 2;
  private static final int WAVE_BITS = 5;
  private static final int MOST_GROUP_BITS = 28;

  private final Grid grid;
  private final int countShift;
  private final int streamShift;
  private final int waveShift;
  private final int groupShift;
  private final int largestCount;

  Stamps(Grid grid, long codeEnd) {
    this.grid = grid;
    countShift = bitsOf(codeEnd / 4) + TOUCH_BITS;
    groupShift = Long.SIZE - Math.min(MOST_GROUP_BITS, bitsOf(grid.groupCount()));
    waveShift = groupShift - WAVE_BITS;
    streamShift = waveShift - Stream.BITS;
    largestCount = (1 << Math.clamp(streamShift - countShift, 0, 30)) - 1;
  }

  private static int bitsOf(long number) {
    return Long.SIZE - Long.numberOfLeadingZeros(number | 1);
  }

  /** The part of a stamp that names a group. */
  long author(GroupId group) {
    long number = group.x() + grid.groups(0) * (group.y() + grid.groups(1) * group.z());
    return number << groupShift;
  }

  /** The part of a stamp that names a wave of a group. */
  long inWave(long group, int wave) {
    return group | (long) wave << waveShift;
  }

  /** A count that does not fit stays at the largest, which can hide a race but not invent one. */
  @SuppressWarnings("EnumOrdinal") // It is unpacked by the same class.
  long of(long author, int stream, int count, int pc, Touch touch) {
    long when = (long) stream << streamShift | (long) Math.min(count, largestCount) << countShift;
    return author | when | pc | touch.ordinal();
  }

  boolean sameWave(long a, long b) {
    return (a ^ b) >>> waveShift == 0;
  }

  boolean sameGroup(long a, long b) {
    return (a ^ b) >>> groupShift == 0;
  }

  int groupNumber(long stamp) {
    return (int) (stamp >>> groupShift);
  }

  GroupId group(long stamp) {
    long number = groupNumber(stamp);
    long rows = number / grid.groups(0);
    return new GroupId(
        (int) (number % grid.groups(0)),
        (int) (rows % grid.groups(1)),
        (int) (rows / grid.groups(1)));
  }

  int wave(long stamp) {
    return (int) (stamp >>> waveShift) & ((1 << WAVE_BITS) - 1);
  }

  int stream(long stamp) {
    return (int) (stamp >>> streamShift) & ((1 << Stream.BITS) - 1);
  }

  /** The index in a {@link Clock} of the stamp's wave and stream. */
  int entry(long stamp) {
    return (int) (stamp >>> streamShift) & ((1 << (WAVE_BITS + Stream.BITS)) - 1);
  }

  int count(long stamp) {
    return (int) (stamp >>> countShift) & largestCount;
  }

  int pc(long stamp) {
    return (int) stamp & ((1 << countShift) - (1 << TOUCH_BITS));
  }

  static Touch touch(long stamp) {
    return TOUCHES.get((int) stamp & ((1 << TOUCH_BITS) - 1));
  }
}
