package org.wavemu.emulator.check.races;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;

/** The 64 locks that the pages of global memory's histories share. They are held only briefly. */
final class Stripes {
  static final long ALL = -1;

  /** Each lock has a cache line to itself. */
  private static final int SPACING = 16;

  private static final int SPINS_BEFORE_YIELDING = 200;

  private final AtomicIntegerArray locks = new AtomicIntegerArray(Long.SIZE * SPACING);

  /** The mask of the locks of the pages that a range of addresses is in, which is at most two. */
  static long of(long address, int length) {
    return ofPage(address >>> History.PAGE_BITS)
        | ofPage((address + length - 1) >>> History.PAGE_BITS);
  }

  private static long ofPage(long page) {
    return 1L << ((page * 0x9e3779b97f4a7c15L) >>> 58);
  }

  /** Takes locks in rising order, so that no two threads wait for each other. */
  void lock(long stripes) {
    for (long rest = stripes; rest != 0; rest &= rest - 1) {
      int index = Long.numberOfTrailingZeros(rest) * SPACING;
      for (int spins = 0; !locks.compareAndSet(index, 0, 1); spins++) {
        if (spins < SPINS_BEFORE_YIELDING) {
          Thread.onSpinWait();
        } else {
          LockSupport.parkNanos(1);
        }
      }
    }
  }

  void unlock(long stripes) {
    for (long rest = stripes; rest != 0; rest &= rest - 1) {
      locks.setRelease(Long.numberOfTrailingZeros(rest) * SPACING, 0);
    }
  }
}
