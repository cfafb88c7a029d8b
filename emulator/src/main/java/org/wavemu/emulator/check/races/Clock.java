package org.wavemu.emulator.check.races;

import java.util.Arrays;

/**
 * What is known to have happened: how far each stream of each wave of the own group has come, and
 * which {@link Releases} of other groups have been heard of.
 */
final class Clock {
  final int[] counts;

  /** The releases that atomics have read. They order whatever does not go through a cache. */
  final Heard observed = new Heard();

  /** Those of them that a cache invalidation has followed, which also order plain loads. */
  final Heard acquired = new Heard();

  private boolean blank = true;

  /** The releases up to a time, on a set of channels. */
  static final class Heard {
    long time;
    long channels;

    void add(long laterTime, long moreChannels) {
      time = Math.max(time, laterTime);
      channels |= moreChannels;
    }

    void add(Heard other) {
      add(other.time, other.channels);
    }

    void clear() {
      time = 0;
      channels = 0;
    }
  }

  Clock(int waves) {
    counts = new int[entry(waves, 0)];
  }

  static int entry(int wave, int stream) {
    return (wave << Stream.BITS) + stream;
  }

  void clear() {
    if (!blank) {
      Arrays.fill(counts, 0);
      blank = true;
    }
    observed.clear();
    acquired.clear();
  }

  void raise(int entry, int count) {
    counts[entry] = Math.max(counts[entry], count);
    blank = false;
  }

  void join(Clock other) {
    if (!other.blank) {
      int[] theirs = other.counts;
      for (int i = 0; i < counts.length; i++) {
        counts[i] = Math.max(counts[i], theirs[i]);
      }
      blank = false;
    }
    observed.add(other.observed);
    acquired.add(other.acquired);
  }
}
