package org.wavemu.emulator.check.races;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.wavemu.memory.Allocation;

/**
 * The history of a buffer, which all host threads share.
 *
 * <p>Most buffers get no plain store in a launch, and nothing else can race. So until the first
 * store, accesses are only jotted down in a log for each thread. A buffer that is read over and
 * over outgrows its logs; but once two groups have read a page, further reads there add nothing.
 */
final class SharedHistory {
  private static final int LEAST_LOG_BYTES = 1 << 16;
  private static final int FIRST_CHUNK_ENTRIES = 32;
  private static final int MOST_CHUNK_ENTRIES = 4096;
  private static final int LENGTH_BITS = 16;
  private static final int LONGEST_RANGE = 32 << History.PAGE_BITS;

  private final Allocation buffer;
  private final Stamps stamps;
  private final List<Log> logs = new ArrayList<>();
  private final AtomicLong logBudget;
  private volatile @Nullable History published;
  private volatile boolean logging = true;
  private volatile boolean stored;

  /** The bytes below this are all in crowded pages. Threads may race on it: any value is true. */
  private long crowdedBelow;

  /** Entries of two longs: a stamp, and an offset with a length. */
  private static final class Chunk {
    final long[] entries;
    volatile int used;
    volatile @Nullable Chunk next;

    Chunk(int entries) {
      this.entries = new long[2 * entries];
    }
  }

  /** One host thread's way into the history. */
  final class Log {
    private @Nullable Chunk first;
    private @Nullable Chunk last;
    private long[] entries = {};
    private int used;

    SharedHistory shared() {
      return SharedHistory.this;
    }

    /** Whether an access that is no plain store can be ignored, wherever it is. */
    boolean needsNothing() {
      return crowdedBelow >= buffer.size() && !stored;
    }

    /** The same for one that lies within a range. It does not try hard. */
    boolean needsNothing(long offset, long length) {
      return !logging
          && !stored
          && (needsNothing() || (length <= LONGEST_RANGE && isCrowded(offset, length)));
    }

    boolean isLogging() {
      return logging;
    }

    /** Deals with an access that is no plain store, or says that it must go into the history. */
    boolean absorbs(long stamp, Runs runs) {
      boolean wasLogging = logging;
      for (int run = 0; run < runs.count; run++) {
        if (wasLogging) {
          append(stamp, runs.starts[run], runs.lengths[run]);
        } else if (!needsNothing(runs.starts[run], runs.lengths[run])) {
          return false;
        }
      }
      return !wasLogging || commit();
    }

    /** The same for one run, while {@link #isLogging}. */
    boolean absorbs(long stamp, long offset, int length) {
      append(stamp, offset, length);
      return commit();
    }

    private void append(long stamp, long offset, int length) {
      if (used == entries.length) {
        grow();
      }
      entries[used] = stamp;
      entries[used + 1] = offset << LENGTH_BITS | length;
      used += 2;
    }

    /** If this still finds the logging on, whoever stops it is sure to see the entries. */
    private boolean commit() {
      if (last != null) {
        last.used = used;
      }
      return logging;
    }

    private void grow() {
      var chunk = new Chunk(Math.clamp(entries.length, FIRST_CHUNK_ENTRIES, MOST_CHUNK_ENTRIES));
      if (last != null) {
        last.used = used;
        last.next = chunk;
      } else {
        synchronized (SharedHistory.this) {
          first = chunk;
        }
      }
      last = chunk;
      entries = chunk.entries;
      used = 0;
      if (logBudget.addAndGet(-8L * entries.length) < 0) {
        stopLogging();
      }
    }
  }

  SharedHistory(Allocation buffer, Stamps stamps) {
    this.buffer = buffer;
    this.stamps = stamps;
    this.logBudget = new AtomicLong(LEAST_LOG_BYTES + 2 * buffer.size());
  }

  synchronized Log newLog() {
    var log = new Log();
    logs.add(log);
    return log;
  }

  /** The history, with all that was logged. Call it with no stripe held, and use it with one. */
  History history(boolean toStore) {
    if (toStore && !stored) {
      stored = true;
    }
    History ready = published;
    return ready != null ? ready : stopLogging();
  }

  private synchronized History stopLogging() {
    History ready = published;
    if (ready == null) {
      logging = false;
      ready = new History(stamps, buffer.size());
      for (Log log : logs) {
        replay(log.first, ready);
        log.first = null;
      }
      published = ready;
    }
    return ready;
  }

  private static void replay(@Nullable Chunk first, History into) {
    for (Chunk chunk = first; chunk != null; chunk = chunk.next) {
      for (int i = 0, used = chunk.used; i < used; i += 2) {
        long range = chunk.entries[i + 1];
        into.add(
            chunk.entries[i], range >>> LENGTH_BITS, (int) range & ((1 << LENGTH_BITS) - 1), null);
      }
    }
  }

  private boolean isCrowded(long offset, long length) {
    History ready = history(false);
    long below = crowdedBelow;
    if (below < buffer.size() && ready.isCrowded(below)) {
      crowdedBelow = below + History.PAGE_BYTES;
    }
    for (long page = offset & -History.PAGE_BYTES;
        page < offset + length;
        page += History.PAGE_BYTES) {
      if (!ready.isCrowded(page)) {
        return false;
      }
    }
    return true;
  }
}
