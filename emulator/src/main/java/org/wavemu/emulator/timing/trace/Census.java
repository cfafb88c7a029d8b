package org.wavemu.emulator.timing.trace;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Every group's touches of a share of all cache lines, chosen by a hash of the address. Caches that
 * are smaller by that share miss as often on them as the real ones do on all.
 *
 * <p>The share is the largest power of a half whose touches fit. Smaller shares are subsets of
 * larger ones, so the result does not depend on the order in which groups report.
 */
public final class Census {
  private static final int LAST_HALVING = 40;

  private final int room;
  private final List<Touch> touches = new ArrayList<>();
  private volatile int halvings;

  Census(int room) {
    this.room = room;
  }

  static boolean follows(long line, int halvings) {
    return (HashCommon.murmurHash3(line) & ((1L << halvings) - 1)) == 0;
  }

  int halvings() {
    return halvings;
  }

  int room() {
    return room;
  }

  List<Touch> touches() {
    return touches;
  }

  /** Takes a group's touches, which stay in their order. */
  synchronized void add(List<Touch> found) {
    for (Touch touch : found) {
      if (follows(touch.line, halvings)) {
        touches.add(touch);
      }
    }
    shrink(touches);
  }

  /** Drops touches from a list, be it one group's, until they would fit. */
  synchronized void shrink(List<Touch> some) {
    if (some.size() > room) {
      dropUnfollowed(some);
      while (some.size() > room && halvings < LAST_HALVING) {
        halvings++;
        dropUnfollowed(some);
      }
    }
  }

  /** Puts the touches in the order in which the GPU would make them. */
  synchronized void finish() {
    dropUnfollowed(touches);
    touches.sort(
        Comparator.<Touch>comparingDouble(touch -> touch.time)
            .thenComparingLong(touch -> touch.group));
  }

  private void dropUnfollowed(List<Touch> some) {
    int now = halvings;
    some.removeIf(touch -> !follows(touch.line, now));
  }
}
