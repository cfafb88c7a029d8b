package org.wavemu.emulator.check.races;

import static org.wavemu.emulator.check.races.Stamps.NONE;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The accesses to an allocation that a later one could race with. A cell keeps the last plain
 * store, and two of the other accesses since. Every stamp is of a real access, so whatever is
 * forgotten can hide a race but not invent one.
 *
 * <p>A page's cells start as wide as a wave's row of dwords, and are halved until every access so
 * far covers whole cells.
 */
final class History {
  static final int PAGE_BITS = 12;

  static final int PAGE_BYTES = 1 << PAGE_BITS;
  private static final int WIDEST_CELL_BITS = 8;
  private static final long[] NO_CELLS = {};

  private final Stamps stamps;
  private final long size;
  private final @Nullable Page[] pages;

  /** Judges an earlier access against the one at hand. */
  interface Judge {
    /** Whether the earlier one is no danger, wherever the two meet. */
    boolean isHarmless(long earlier);

    /** Deals with one that may be, in a range of bytes. Tells whether to keep it in its cell. */
    boolean meets(long earlier, long offset, int length);
  }

  private static final class Page {
    int cellBits = WIDEST_CELL_BITS;
    long[] stores = NO_CELLS;
    long[] latest = NO_CELLS;

    /** An access by another wave than the latest's; by another group, if any has made one. */
    long[] rivals = NO_CELLS;

    /** How many bytes two groups have touched since any store. */
    int crowdedBytes;

    void narrowFor(int from, int to) {
      int bits = Integer.numberOfTrailingZeros(from | to);
      if (bits < cellBits) {
        stores = split(stores, cellBits - bits);
        latest = split(latest, cellBits - bits);
        rivals = split(rivals, cellBits - bits);
        cellBits = bits;
      }
    }

    long[] orNew(long[] cells) {
      return cells.length > 0 ? cells : new long[PAGE_BYTES >> cellBits];
    }

    private static long[] split(long[] cells, int times) {
      long[] narrower = cells.length == 0 ? cells : new long[cells.length << times];
      for (int cell = 0; cell < cells.length; cell++) {
        if (cells[cell] != NONE) {
          Arrays.fill(narrower, cell << times, (cell + 1) << times, cells[cell]);
        }
      }
      return narrower;
    }
  }

  History(Stamps stamps, long size) {
    this.stamps = stamps;
    this.size = size;
    this.pages = new Page[(int) Math.ceilDiv(size, PAGE_BYTES)];
  }

  void clear() {
    for (Page page : pages) {
      if (page != null) {
        Arrays.fill(page.stores, NONE);
        Arrays.fill(page.latest, NONE);
        Arrays.fill(page.rivals, NONE);
        page.crowdedBytes = 0;
      }
    }
  }

  /** Whether two groups have touched every byte of the page at an offset, and none has stored. */
  boolean isCrowded(long offset) {
    Page page = pages[(int) (offset >> PAGE_BITS)];
    return page != null && page.crowdedBytes >= Math.min(PAGE_BYTES, size - (offset & -PAGE_BYTES));
  }

  /** Adds an access, and shows the judge the earlier ones that it might race with. */
  void add(long stamp, long offset, int length, @Nullable Judge judge) {
    boolean store = Stamps.touch(stamp) == Touch.STORE;
    for (long at = offset, end = offset + length; at < end; ) {
      int index = (int) (at >> PAGE_BITS);
      Page page = pages[index];
      if (page == null) {
        page = new Page();
        pages[index] = page;
      }
      long base = (long) index << PAGE_BITS;
      int from = (int) (at - base);
      int to = (int) Math.min(PAGE_BYTES, end - base);
      page.narrowFor(from, to);
      if (store && judge != null) {
        addStore(page, base, from >> page.cellBits, to >> page.cellBits, stamp, judge);
      } else {
        addOther(page, base, from >> page.cellBits, to >> page.cellBits, stamp, judge);
      }
      at = base + to;
    }
  }

  private static void addStore(Page page, long base, int first, int end, long stamp, Judge judge) {
    takeOut(page, page.latest, base, first, end, judge);
    takeOut(page, page.rivals, base, first, end, judge);
    page.stores = page.orNew(page.stores);
    long[] stores = page.stores;
    long harmless = NONE;
    for (int cell = first; cell < end; cell++) {
      long earlier = stores[cell];
      if (earlier == NONE || earlier == harmless || judge.isHarmless(earlier)) {
        harmless = earlier;
        stores[cell] = stamp;
      } else if (!judge.meets(earlier, base + (cell << page.cellBits), 1 << page.cellBits)) {
        stores[cell] = stamp;
      }
    }
  }

  /** What is ordered before a store is ordered before all that may follow it, so it can go. */
  private static void takeOut(Page page, long[] cells, long base, int first, int end, Judge judge) {
    if (cells.length > 0) {
      show(page, cells, base, first, end, judge);
      Arrays.fill(cells, first, end, NONE);
    }
  }

  private static void show(Page page, long[] cells, long base, int first, int end, Judge judge) {
    long harmless = NONE;
    for (int cell = first; cell < end; cell++) {
      long earlier = cells[cell];
      if (earlier == NONE || earlier == harmless || judge.isHarmless(earlier)) {
        harmless = earlier;
      } else {
        judge.meets(earlier, base + (cell << page.cellBits), 1 << page.cellBits);
      }
    }
  }

  private void addOther(
      Page page, long base, int first, int end, long stamp, @Nullable Judge judge) {
    if (judge != null && page.stores.length > 0) {
      show(page, page.stores, base, first, end, judge);
    }
    page.latest = page.orNew(page.latest);
    long[] latest = page.latest;
    for (int cell = first; cell < end; cell++) {
      long displaced = latest[cell];
      latest[cell] = stamp;
      if (displaced != NONE && !stamps.sameWave(displaced, stamp)) {
        page.rivals = page.orNew(page.rivals);
        long[] rivals = page.rivals;
        boolean crowded = rivals[cell] != NONE && !stamps.sameGroup(rivals[cell], displaced);
        boolean foreign = !stamps.sameGroup(displaced, stamp);
        if (foreign || !crowded) {
          rivals[cell] = displaced;
        }
        page.crowdedBytes += foreign && !crowded ? 1 << page.cellBits : 0;
      }
    }
  }
}
