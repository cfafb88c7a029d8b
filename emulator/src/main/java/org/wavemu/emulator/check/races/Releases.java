package org.wavemu.emulator.check.races;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * What the groups of a launch have made known to each other through atomic writes.
 *
 * <p>A vector clock over all groups for each address would outgrow the buffers. So addresses share
 * 64 channels, and a wave keeps only which channels it has read and when it last did. That orders a
 * little more than the truth, never less.
 */
final class Releases {
  /** Further releases of a group are merged into its last. */
  private static final int MOST_OF_A_GROUP = 8;

  private final AtomicLong now = new AtomicLong();

  /** For each channel, those that its writers had read. */
  private final AtomicLongArray upstream = new AtomicLongArray(Long.SIZE);

  private final Map<Integer, List<Release>> byGroup = new ConcurrentHashMap<>();

  /** For each wave of a group, its counts of prompt accesses and of global stores. */
  private static final class Release {
    final long time;
    final int[] counts;
    long channels;

    Release(long time, int waves) {
      this.time = time;
      this.counts = new int[2 * waves];
    }

    boolean isAmong(Clock.Heard heard) {
      return time <= heard.time && (channels & heard.channels) != 0;
    }
  }

  /** The channel of an address, as a mask. Neighbouring words have different ones. */
  static long channelOf(long address) {
    return 1L << ((address >>> 2) + (((address >>> 8) * 0x9e3779b97f4a7c15L) >>> 58));
  }

  /** Call before the atomic write, so that whoever reads it comes later. */
  void release(int group, Clock published, long channels) {
    long read = published.observed.channels;
    for (long rest = read == 0 ? 0 : channels; rest != 0; rest &= rest - 1) {
      int channel = Long.numberOfTrailingZeros(rest);
      if ((read & ~upstream.get(channel)) != 0) {
        upstream.accumulateAndGet(channel, read, (a, b) -> a | b);
      }
    }
    int waves = published.counts.length >> Stream.BITS;
    List<Release> own = byGroup.computeIfAbsent(group, _ -> new ArrayList<>(2));
    synchronized (own) {
      if (own.size() < MOST_OF_A_GROUP) {
        own.add(new Release(now.incrementAndGet(), waves));
      }
      Release last = own.getLast();
      last.channels |= channels;
      for (int wave = 0; wave < waves; wave++) {
        last.counts[2 * wave] =
            Math.max(last.counts[2 * wave], published.counts[Clock.entry(wave, Stream.PROMPT)]);
        last.counts[2 * wave + 1] =
            Math.max(
                last.counts[2 * wave + 1],
                published.counts[Clock.entry(wave, Stream.WRITTEN_BACK)]);
      }
    }
  }

  /** Call after the atomic read. */
  void observe(long channels, Clock.Heard heard) {
    long all = channels;
    for (long rest = channels; rest != 0; rest &= rest - 1) {
      all |= upstream.get(Long.numberOfTrailingZeros(rest));
    }
    heard.add(now.get(), all);
  }

  /** How far a stream of another group's wave is known to have come; -1 if no release is heard. */
  int known(int group, int wave, int stream, Clock.Heard heard) {
    List<Release> theirs = heard.channels == 0 ? null : byGroup.get(group);
    if (theirs == null) {
      return -1;
    }
    int known = -1;
    synchronized (theirs) {
      for (int i = 0; i < theirs.size(); i++) {
        Release release = theirs.get(i);
        if (release.isAmong(heard)) {
          known = Math.max(known, countIn(release, wave, stream));
        }
      }
    }
    return known;
  }

  /** Transfers from LDS have no count here, and are taken to be done. */
  private static int countIn(Release release, int wave, int stream) {
    return switch (stream) {
      case Stream.PROMPT -> release.counts[2 * wave];
      case Stream.GLOBAL_STORES -> release.counts[2 * wave + 1];
      default -> Integer.MAX_VALUE;
    };
  }
}
