package org.wavemu.emulator.timing.issue;

/** The times of the last events of one kind. */
final class Recent {
  private final long[] times;
  private int count;

  /** Keeps a power of two of them. */
  Recent(int kept) {
    this.times = new long[kept];
  }

  void add(long time) {
    times[count++ & (times.length - 1)] = time;
  }

  /** The time of the event before the last {@code skipped}, or zero if there was none. */
  long before(int skipped) {
    return times[(count - 1 - skipped) & (times.length - 1)];
  }
}
