package org.wavemu.emulator.wave;

import org.wavemu.decoder.instruction.ScalarRegisters;

/**
 * Where a kernel's registers are in a wave's frame, which is one {@code int[]}. The scalar
 * registers come first, at their numbers. A vector register is a row, with a word for each lane.
 * Shadows, if any, and then temporaries follow.
 *
 * @param sgprs how many numbered scalar registers the kernel was allocated
 * @param shadowed whether each place has a shadow, whose set bits are the undefined ones
 */
public record Layout(int lanes, int sgprs, int vgprs, int agprs, boolean shadowed) {
  public static final int SCC = ScalarRegisters.COUNT;
  public static final int MODE = SCC + 1;

  /** The address of the next instruction in the code object. */
  public static final int PC = SCC + 2;

  /** The number of the wave's state in the checks on the order of instructions: 0 at first. */
  public static final int ORDER_STATE = SCC + 3;

  /** The number of scalar places. With the array's header, they fill whole cache lines. */
  public static final int SCALARS = 140;

  /** The row that holds 0, 1, 2 and so on. */
  public static final int LANE_IDS = SCALARS;

  /** What registers, LDS and scratch hold before they are written. As a float, it is no NaN. */
  public static final int POISON = 0x5eadbeef;

  private static final int CACHE_LINE_WORDS = 16;

  /** The place of a vector register's lane 0. AGPRs are numbered on from the last VGPR. */
  public int row(int register) {
    return LANE_IDS + lanes * (1 + register);
  }

  public int vectorRegisters() {
    return vgprs + agprs;
  }

  /** The end of the places that hold registers. */
  public int registersEnd() {
    return row(vectorRegisters());
  }

  /** The place of the shadow of a place. */
  public int shadow(int place) {
    return place + Math.ceilDiv(registersEnd(), CACHE_LINE_WORDS) * CACHE_LINE_WORDS;
  }

  /** The first place that is free for temporaries. */
  public int temporaries() {
    return shadowed ? shadow(registersEnd()) : registersEnd();
  }

  /** The mask with a bit for every lane. */
  public long allLanes() {
    return -1L >>> (64 - lanes);
  }
}
