package org.wavemu.memory.cache;

import java.util.Arrays;

/** A memory of interleaved banks, each of which gives one dword a cycle. */
public final class Banks {
  private static final int MOST_LANES = 64;

  private final int count;
  private final int[] depths;
  private final long[] served = new long[MOST_LANES];

  /** A memory with a power of two of banks. It has scratch space, so one thread owns it. */
  public Banks(int count) {
    this.count = count;
    this.depths = new int[count];
  }

  /** How many lanes' elements of this size the banks can give at once. */
  public int lanesAtOnce(int bytes) {
    return Math.max(1, count * 4 / width(bytes));
  }

  /**
   * The cycles that a wave's access takes, when each run of {@code together} lanes has the banks to
   * itself. A run takes as long as its busiest bank, and a run with no active lane takes no time.
   *
   * @param addresses one for each lane
   * @param broadcast whether lanes with the same address share a cycle, as all but atomics do
   */
  public int cycles(long[] addresses, long lanes, int bytes, int together, boolean broadcast) {
    int cycles = 0;
    for (int first = 0; first < MOST_LANES && lanes >>> first != 0; first += together) {
      long run = lanes & (-1L >>> (MOST_LANES - together) << first);
      cycles += busiestBank(addresses, run, bytes, broadcast);
    }
    return cycles;
  }

  private int busiestBank(long[] addresses, long lanes, int bytes, boolean broadcast) {
    int shift = Integer.numberOfTrailingZeros(width(bytes));
    int columns = lanesAtOnce(bytes);
    Arrays.fill(depths, 0, columns, 0);
    int distinct = 0;
    int busiest = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
      long element = addresses[Long.numberOfTrailingZeros(lanes)] >>> shift;
      int column = (int) element & (columns - 1);
      if (!broadcast || depths[column] == 0 || !isServed(element, distinct)) {
        served[distinct++] = element;
        busiest = Math.max(busiest, ++depths[column]);
      }
    }
    return busiest;
  }

  private boolean isServed(long element, int distinct) {
    for (int i = distinct - 1; i >= 0; i--) {
      if (served[i] == element) {
        return true;
      }
    }
    return false;
  }

  /** An element takes a power of two of whole banks. */
  private static int width(int bytes) {
    return Math.max(4, Integer.highestOneBit(2 * bytes - 1));
  }
}
