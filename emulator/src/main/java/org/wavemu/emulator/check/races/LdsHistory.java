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
  private static final int MOST_LOGGED_WORDS = 1 << 19;

  // A log entry is a header, and then a row of offsets.
  private static final int STAMP = 0;
  private static final int LANES = 2;
  private static final int BASE = 4;
  private static final int BYTES = 5;
  private static final int HEADER = 6;

  private final Stamps stamps;
  private final long size;
  private final int lanes;
  private final History history;
  private final Runs replayed = new Runs();
  private final WaveOrder[] waves;

  /** For each wave, the stamp of its last entry in the log. */
  private final long[] lastLogged;

  private int[] log = {};
  private int logged;
  private boolean used;

  /** The waves that are known to follow every store so far. */
  private int upToDate = -1;

  LdsHistory(Stamps stamps, long size, int lanes, WaveOrder[] waves) {
    this.stamps = stamps;
    this.size = size;
    this.lanes = lanes;
    this.waves = waves;
    this.history = new History(stamps, size);
    this.lastLogged = new long[waves.length];
  }

  void clear() {
    if (used) {
      history.clear();
    }
    used = false;
    upToDate = -1;
    clearLog();
  }

  /** Deals with an access that is no plain store, or says that it must go into the history. */
  boolean absorbs(int wave, long stamp, int[] frame, int row, long chosen, int base, int bytes) {
    if ((upToDate >> wave & 1) == 0 && !followsEveryStore(wave)) {
      return false;
    }
    if (logged + HEADER + lanes > log.length) {
      makeRoom();
    }
    put(logged + STAMP, stamp);
    put(logged + LANES, chosen);
    log[logged + BASE] = base;
    log[logged + BYTES] = bytes;
    System.arraycopy(frame, row, log, logged + HEADER, lanes);
    logged += HEADER + lanes;
    lastLogged[wave] = stamp;
    return true;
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
    for (long stamp : lastLogged) {
      if (stamps.count(stamp) > common.counts[stamps.entry(stamp)]) {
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

  private void makeRoom() {
    if (log.length >= MOST_LOGGED_WORDS) {
      replay();
    } else {
      log = Arrays.copyOf(log, Math.max(16 * (HEADER + lanes), 2 * log.length));
    }
  }

  private void replay() {
    used = true;
    if (logged == 0) {
      return;
    }
    for (int at = 0; at < logged; at += HEADER + lanes) {
      replayed.gather(
          log, at + HEADER, get(at + LANES), log[at + BASE], Runs.LDS_WRAP, log[at + BYTES], size);
      for (int run = 0; run < replayed.count; run++) {
        history.add(get(at + STAMP), replayed.starts[run], replayed.lengths[run], null);
      }
    }
    clearLog();
  }

  private void clearLog() {
    logged = 0;
    Arrays.fill(lastLogged, Stamps.NONE);
  }

  private void put(int at, long value) {
    log[at] = (int) value;
    log[at + 1] = (int) (value >> 32);
  }

  private long get(int at) {
    return Integer.toUnsignedLong(log[at]) | (long) log[at + 1] << 32;
  }
}
