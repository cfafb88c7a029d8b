package org.wavemu.emulator.check.races;

import static org.wavemu.emulator.check.races.Stream.GLOBAL_STORES;
import static org.wavemu.emulator.check.races.Stream.PROMPT;
import static org.wavemu.emulator.check.races.Stream.WRITTEN_BACK;

import java.util.Arrays;
import org.wavemu.emulator.check.races.MemoryModel.Fence;

/** One wave's place in the order of a launch: how far it has come, and what it knows of others. */
final class WaveOrder {
  final Clock known;

  /** For each stream, how many instructions the wave has issued, and how many it has waited for. */
  final int[] issued = new int[Stream.COUNT];

  final int[] landed = new int[Stream.COUNT];

  /** What it had issued when it last signalled or released, to explain a race by. */
  final int[] issuedAtRelease = new int[Stream.COUNT];

  /** For each stream, the count of its last plain store to LDS. */
  final int[] lastLdsStore = new int[Stream.COUNT];

  private final LaunchOrder launch;
  private final int index;
  private final int waves;

  /** What it knew when its cache was last invalidated, if the group has several caches. */
  private final Clock visible;

  private long author;
  private int writtenBack;

  WaveOrder(LaunchOrder launch, int index, int waves) {
    this.launch = launch;
    this.index = index;
    this.waves = waves;
    this.known = new Clock(waves);
    this.visible = launch.model.splitGroups() ? new Clock(waves) : known;
  }

  void begin(long newAuthor) {
    author = newAuthor;
    known.clear();
    visible.clear();
    for (int stream = 0; stream < Stream.COUNT; stream++) {
      issued[stream] = 0;
      landed[stream] = 0;
      issuedAtRelease[stream] = 0;
      lastLdsStore[stream] = 0;
    }
    issued[PROMPT] = 1;
    writtenBack = 0;
  }

  long stamp(int stream, int count, int pc, Touch touch) {
    return launch.stamps.of(author, stream, count, pc, touch);
  }

  /** The stamp of a plain load now, to be or-ed with its pc. */
  long loadStamp() {
    return stamp(PROMPT, issued[PROMPT], 0, Touch.LOAD);
  }

  /**
   * Whether an access is ordered before what this wave does now.
   *
   * @param cached whether that is a plain load from global memory, which may hit a stale line
   */
  boolean follows(long stamp, boolean cached) {
    Stamps stamps = launch.stamps;
    if (stamps.sameGroup(stamp, author)) {
      return stamps.sameWave(stamp, author)
          || (cached ? visible : known).counts[stamps.entry(stamp)] >= stamps.count(stamp);
    }
    return knownOf(stamp, cached ? known.acquired : known.observed) >= stamps.count(stamp);
  }

  /** How far the stream of another group's access is known to have come; -1 if not at all. */
  int knownOf(long stamp, Clock.Heard heard) {
    Stamps stamps = launch.stamps;
    return launch.releases.known(
        stamps.groupNumber(stamp), stamps.wave(stamp), stamps.stream(stamp), heard);
  }

  void fence(Fence fence) {
    if (fence == Fence.WRITE_BACK) {
      writtenBack = issued[GLOBAL_STORES];
      carryOn(known);
      return;
    }
    if (fence == Fence.INVALIDATE_FOR_DEVICE) {
      known.acquired.add(known.observed);
    }
    if (launch.model.splitGroups()) {
      visible.join(known);
    }
  }

  /** Adds to a clock all that is ordered before a barrier or a release that the wave makes now. */
  void publish(Clock into) {
    into.join(known);
    for (int stream = 0; stream < Stream.COUNT; stream++) {
      boolean atOnce =
          stream == PROMPT || (stream == GLOBAL_STORES && !launch.model.groupWaitsForStores());
      into.raise(Clock.entry(index, stream), Math.max(atOnce ? issued[stream] : 0, landed[stream]));
    }
    into.raise(Clock.entry(index, WRITTEN_BACK), ownWrittenBack());
    System.arraycopy(issued, 0, issuedAtRelease, 0, Stream.COUNT);
    issued[PROMPT]++;
  }

  /** Makes a clock that this wave has published say which global stores other groups will see. */
  void widenToDevice(Clock published) {
    if (!launch.model.needsWriteBack()) {
      carryOn(published);
    }
  }

  /** The wave has ended, which completes all that it did. */
  void finish() {
    Arrays.fill(landed, Integer.MAX_VALUE);
  }

  /** Stores of the group's other waves that are ordered before this point go out with its own. */
  private void carryOn(Clock clock) {
    for (int wave = 0; wave < waves; wave++) {
      if (wave != index) {
        clock.raise(
            Clock.entry(wave, WRITTEN_BACK), clock.counts[Clock.entry(wave, GLOBAL_STORES)]);
      }
    }
  }

  private int ownWrittenBack() {
    return launch.model.needsWriteBack()
        ? Math.min(writtenBack, landed[GLOBAL_STORES])
        : landed[GLOBAL_STORES];
  }
}
