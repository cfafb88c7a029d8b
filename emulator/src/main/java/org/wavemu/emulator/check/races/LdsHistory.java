package org.wavemu.emulator.check.races;

import java.util.Arrays;

/**
 * The history of a group's LDS.
 *
 * <p>Kernels mostly store, pass a barrier, load, and pass another. A load that follows every store
 * needs no check, so its addresses are only copied to a log. The next barrier makes the log moot,
 * unless a store comes first.
 */
final class LdsHistory {
  private static final int MOST_ENTRIES = 1 << 13;

  // The longs of an entry in the log.
  private static final int STAMP = 0;
  private static final int LANES = 1;
  private static final int BASE_AND_ROW = 2;
  private static final int BYTES = 3;
  private static final int ENTRY = 4;

  private final Stamps stamps;
  private final long size;
  private final int lanes;
  private final History history;
  private final Runs replayed = new Runs();
  private final WaveOrder[] waves;

  /** For each wave, its count of prompt accesses when it last logged one. */
  private final int[] lastLogged;

  private long[] entries = {};
  private int[] rows = {};
  private int entriesEnd;
  private int rowsEnd;
  private boolean used;

  /** The waves that are known to follow every store so far. */
  private int upToDate = -1;

  LdsHistory(Stamps stamps, long size, int lanes, WaveOrder[] waves) {
    this.stamps = stamps;
    this.size = size;
    this.lanes = lanes;
    this.waves = waves;
    this.history = new History(stamps, size);
    this.lastLogged = new int[waves.length];
  }

  void clear() {
    if (used) {
      history.clear();
    }
    used = false;
    upToDate = -1;
    clearLog();
  }

  /** Whether a wave may log this many accesses that are no plain stores, rather than check them. */
  boolean readyToLog(int wave, int accesses) {
    if ((upToDate >> wave & 1) == 0 && !followsEveryStore(wave)) {
      return false;
    }
    if (entriesEnd + ENTRY * accesses > entries.length) {
      makeRoom(accesses);
    }
    lastLogged[wave] = waves[wave].issued[Stream.PROMPT];
    return true;
  }

  /** Copies a row of offsets for entries to come, and tells where it is. */
  int logRow(int[] frame, int row) {
    System.arraycopy(frame, row, rows, rowsEnd, lanes);
    rowsEnd += lanes;
    return rowsEnd - lanes;
  }

  void log(long stamp, int row, long chosen, int base, int bytes) {
    int at = entriesEnd;
    entries[at + STAMP] = stamp;
    entries[at + LANES] = chosen;
    entries[at + BASE_AND_ROW] = (long) base << 32 | row;
    entries[at + BYTES] = bytes;
    entriesEnd = at + ENTRY;
  }

  /** The history, with all that was logged, for an access with this stamp. */
  History historyFor(long stamp) {
    if (Stamps.touch(stamp) == Touch.STORE) {
      waves[stamps.wave(stamp)].lastLdsStore[stamps.stream(stamp)] = stamps.count(stamp);
      upToDate &= 1 << stamps.wave(stamp);
    }
    replay();
    return history;
  }

  /** Every wave now knows at least this. */
  void settle(Clock common) {
    for (int wave = 0; wave < lastLogged.length; wave++) {
      if (lastLogged[wave] > common.counts[Clock.entry(wave, Stream.PROMPT)]) {
        return;
      }
    }
    clearLog();
  }

  private boolean followsEveryStore(int wave) {
    int[] known = waves[wave].known.counts;
    for (int other = 0; other < waves.length; other++) {
      int[] last = waves[other].lastLdsStore;
      for (int stream = 0; other != wave && stream < Stream.COUNT; stream++) {
        if (last[stream] > known[Clock.entry(other, stream)]) {
          return false;
        }
      }
    }
    upToDate |= 1 << wave;
    return true;
  }

  private void makeRoom(int accesses) {
    if (entries.length >= ENTRY * MOST_ENTRIES) {
      replay();
    }
    int needed = entriesEnd / ENTRY + accesses;
    if (ENTRY * needed > entries.length) {
      entries = Arrays.copyOf(entries, 2 * ENTRY * needed);
      rows = Arrays.copyOf(rows, 2 * lanes * needed);
    }
  }

  private void replay() {
    used = true;
    for (int at = 0; at < entriesEnd; at += ENTRY) {
      long baseAndRow = entries[at + BASE_AND_ROW];
      int bytes = (int) entries[at + BYTES];
      replayed.gather(
          rows,
          (int) baseAndRow,
          entries[at + LANES],
          baseAndRow >> 32,
          Runs.LDS_WRAP,
          bytes,
          size);
      for (int run = 0; run < replayed.count; run++) {
        history.add(entries[at + STAMP], replayed.starts[run], replayed.lengths[run], null);
      }
    }
    clearLog();
  }

  private void clearLog() {
    if (entriesEnd > 0) {
      entriesEnd = 0;
      rowsEnd = 0;
      Arrays.fill(lastLogged, 0);
    }
  }
}
