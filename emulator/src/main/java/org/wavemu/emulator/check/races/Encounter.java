package org.wavemu.emulator.check.races;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.access.Addresses;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.AddressSpace;
import org.wavemu.memory.Allocation;
import org.wavemu.memory.Words;

/** Holds one access against the earlier ones in its bytes. A group reuses one of these. */
final class Encounter implements History.Judge {
  private final GroupOrder group;
  private @Nullable AccessCheck access;
  private @Nullable Wave wave;
  private @Nullable Allocation memory;
  private WaveOrder order;
  private Touch touch = Touch.LOAD;
  private boolean global;
  private int run;
  private boolean reported;

  Encounter(GroupOrder group) {
    this.group = group;
    this.order = group.waves[0];
  }

  /**
   * Adds the group's runs to a history, and reports the first race. A store must not be done yet.
   */
  void check(AccessCheck watched, Wave by, Allocation in, long stamp, History history) {
    access = watched;
    wave = by;
    memory = in;
    order = group.waves[by.index()];
    touch = Stamps.touch(stamp);
    global = in.address() != AddressSpace.LDS_APERTURE;
    reported = false;
    Runs runs = group.runs;
    for (run = 0; run < runs.count; run++) {
      history.add(stamp, runs.starts[run], runs.lengths[run], this);
    }
  }

  @Override
  public boolean isHarmless(long earlier) {
    if (order.follows(earlier, global && touch == Touch.LOAD)) {
      return true;
    }
    // Where an atomic store looks plain, one that an atomic load reads may well be atomic.
    return global
        && group.launch.model.atomicStoresLookPlain()
        && (touch == Touch.ATOMIC_LOAD || Stamps.touch(earlier) == Touch.ATOMIC_LOAD);
  }

  @Override
  public boolean meets(long earlier, long offset, int length) {
    boolean bothStore = touch == Touch.STORE && Stamps.touch(earlier) == Touch.STORE;
    long at = bothStore ? firstChange(offset, length) : offset;
    if (at >= 0 && !reported) {
      reported = true;
      report(earlier, at);
    }
    return at < 0;
  }

  /** The first byte of a range that the store at hand would change, or -1 if there is none. */
  private long firstChange(long offset, int length) {
    int[] frame = Objects.requireNonNull(wave).frame();
    int[] words = Objects.requireNonNull(memory).words();
    int[] data = Objects.requireNonNull(access).data();
    int bytes = access.addresses().bytes();
    int size = Math.min(Math.min(4, bytes), length);
    size = ((offset - group.runs.starts[run]) & (size - 1)) == 0 ? size : 1;
    for (long at = offset; at < offset + length; at += size) {
      int inLane = (int) (at - group.runs.starts[run]) % bytes;
      int mine = frame[data[inLane / 4] + laneAt(at)] >>> (8 * inLane);
      if ((mine ^ Words.read(words, at, size, 1)) << (32 - 8 * size) != 0) {
        return at;
      }
    }
    return -1;
  }

  private int laneAt(long offset) {
    int bytes = Objects.requireNonNull(access).addresses().bytes();
    return group.runs.firstLanes[run] + (int) (offset - group.runs.starts[run]) / bytes;
  }

  private void report(long earlier, long offset) {
    Wave by = Objects.requireNonNull(wave);
    Addresses addresses = Objects.requireNonNull(access).addresses();
    long lanes = addresses.count() > 1 ? 1L << laneAt(offset) : 0;
    var race =
        new Race(group, by, addresses.pc(), touch, Objects.requireNonNull(memory), offset, earlier);
    by.group().report(race.fault(lanes));
  }
}
