package org.wavemu.emulator.check.races;

import org.wavemu.emulator.access.Addresses;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.AddressSpace;
import org.wavemu.memory.Allocation;

/**
 * An access to memory, with the check for races around it.
 *
 * @param data the places of what a store writes
 */
@SuppressWarnings("ArrayRecordComponent") // Steps are records for the JIT, and never compared.
record WatchedAccess(Step access, Addresses addresses, int[] data, Site site) implements Step {

  /**
   * What is known of an access before it runs.
   *
   * @param inLds with {@code inGlobal}: its place among the wave's accesses, by where it goes
   * @param mayRelease whether it writes, in a kernel whose atomics can order anything
   * @param observes whether this is an atomic read whose result the wave gets
   * @param mayBeAtomic whether it is a plain store that has the bits of an atomic one
   */
  record Site(
      Touch touch,
      Turn inLds,
      Turn inGlobal,
      boolean mayRelease,
      boolean observes,
      boolean mayBeAtomic) {}

  /** A stream, and how far an access is beyond the wave's count for it. */
  record Turn(int stream, int ahead) {
    static final Turn PROMPT = new Turn(Stream.PROMPT, 0);
  }

  @Override
  public Step withVectors() {
    return new WatchedAccess(access.withVectors(), addresses, data, site);
  }

  @Override
  public void run(Wave wave) {
    long lanes = addresses.lanes(wave);
    Allocation common = addresses.common(wave, lanes);
    if (common == null && lanes != 0) {
      runScattered(wave, lanes);
      return;
    }
    long held = common == null ? 0 : before(wave, lanes, common, true);
    if (held == 0) {
      access.run(wave);
    } else {
      runAndUnlock(wave, held);
    }
    if (site.observes && common != null) {
      after(wave, lanes, common);
    }
  }

  private void runAndUnlock(Wave wave, long held) {
    try {
      access.run(wave);
    } finally {
      RaceMonitor.orderOf(wave).launch.stripes.unlock(held);
    }
  }

  /** The lanes point into several allocations, as those of a flat access may. */
  private void runScattered(Wave wave, long lanes) {
    GroupOrder group = RaceMonitor.orderOf(wave);
    forEachPart(
        wave,
        lanes,
        (part, memory) -> {
          if (site.touch == Touch.STORE && isGlobal(memory)) {
            group.logOf(memory).shared().history(true);
          }
        });
    long held = site.touch == Touch.STORE ? Stripes.ALL : 0;
    group.launch.stripes.lock(held);
    try {
      forEachPart(wave, lanes, (part, memory) -> before(wave, part, memory, held == 0));
      access.run(wave);
    } finally {
      group.launch.stripes.unlock(held);
    }
    if (site.observes) {
      forEachPart(wave, lanes, (part, memory) -> after(wave, part, memory));
    }
  }

  private interface Part {
    void accept(long lanes, Allocation memory);
  }

  private void forEachPart(Wave wave, long lanes, Part action) {
    while (lanes != 0) {
      long part = addresses.likeFirst(wave, lanes);
      Allocation memory = addresses.common(wave, part);
      if (memory != null) {
        action.accept(part, memory);
      }
      lanes &= ~part;
    }
  }

  /**
   * Checks and records the lanes in one allocation.
   *
   * @param locks whether the stripes are still to be taken
   * @return the stripes to hold until a store is done, so that another thread that finds its stamp
   *     also finds its value
   */
  private long before(Wave wave, long lanes, Allocation memory, boolean locks) {
    if (memory.address() == AddressSpace.SCRATCH_BASE) {
      return 0;
    }
    GroupOrder group = RaceMonitor.orderOf(wave);
    if (site.mayRelease) {
      return beforeWrite(wave, group, lanes, memory, locks);
    }
    return record(wave, group, lanes, memory, site.touch, locks);
  }

  /** An atomic write is a release. So may a plain store be, above all one that frees a lock. */
  private long beforeWrite(
      Wave wave, GroupOrder group, long lanes, Allocation memory, boolean locks) {
    boolean global = isGlobal(memory);
    boolean ambiguous =
        site.touch == Touch.STORE && addresses.bytes() <= 8 && (site.mayBeAtomic || !global);
    findRuns(wave, group.runs, lanes, memory);
    boolean unlocks =
        ambiguous
            && group.runs.count == 1
            && group.runs.lengths[0] == addresses.bytes()
            && group.isLock(memory.address() + group.runs.starts[0]);
    Touch touch = unlocks ? Touch.ATOMIC_WRITE : site.touch;
    long channels =
        touch == Touch.ATOMIC_WRITE || (ambiguous && global)
            ? group.runs.channels(memory.address(), addresses.bytes())
            : 0;
    long held = record(wave, group, lanes, memory, touch, locks);
    if (channels != 0) {
      group.release(group.waves[wave.index()], channels, global);
    }
    return held;
  }

  private long record(
      Wave wave, GroupOrder group, long lanes, Allocation memory, Touch touch, boolean locks) {
    if (!isGlobal(memory)) {
      recordInLds(wave, group, lanes, memory, touch);
      return 0;
    }
    SharedHistory.Log log = group.logOf(memory);
    boolean stores = touch == Touch.STORE;
    if (!stores && log.needsNothing()) {
      return 0;
    }
    long stamp = stamp(wave, group, stores ? site.inGlobal : Turn.PROMPT, touch);
    findRuns(wave, group.runs, lanes, memory);
    if (!stores && log.absorbs(stamp, group.runs)) {
      return 0;
    }
    History history = log.shared().history(stores);
    long stripes = locks ? group.runs.stripes(memory.address()) : 0;
    boolean keep = false;
    group.launch.stripes.lock(stripes);
    try {
      group.encounter.check(this, wave, memory, stamp, history);
      keep = stores;
    } finally {
      group.launch.stripes.unlock(keep ? 0 : stripes);
    }
    return keep ? stripes : 0;
  }

  private void recordInLds(Wave wave, GroupOrder group, long lanes, Allocation lds, Touch touch) {
    if (group.waves.length == 1) {
      return;
    }
    long stamp = stamp(wave, group, touch == Touch.STORE ? site.inLds : Turn.PROMPT, touch);
    int base = (int) addresses.bias(wave, lanes, lds);
    if (touch == Touch.STORE
        || !group.lds.absorbs(
            wave.index(),
            stamp,
            wave.frame(),
            addresses.offsets(),
            lanes,
            base,
            addresses.bytes())) {
      findRuns(wave, group.runs, lanes, lds);
      group.encounter.check(this, wave, lds, stamp, group.lds.historyFor(stamp));
    }
  }

  private void after(Wave wave, long lanes, Allocation memory) {
    if (memory.address() != AddressSpace.SCRATCH_BASE) {
      GroupOrder group = RaceMonitor.orderOf(wave);
      findRuns(wave, group.runs, lanes, memory);
      group.observe(
          group.waves[wave.index()],
          group.runs.channels(memory.address(), addresses.bytes()),
          isGlobal(memory));
      if (site.touch == Touch.ATOMIC_WRITE && group.runs.count > 0) {
        group.noteLock(memory.address() + group.runs.starts[0]);
      }
    }
  }

  private long stamp(Wave wave, GroupOrder group, Turn turn, Touch touch) {
    WaveOrder order = group.waves[wave.index()];
    return order.stamp(turn.stream, order.issued[turn.stream] + turn.ahead, addresses.pc(), touch);
  }

  private void findRuns(Wave wave, Runs runs, long lanes, Allocation memory) {
    int bytes = addresses.bytes();
    int first = Long.numberOfTrailingZeros(lanes);
    long start = addresses.of(wave, first) - memory.address();
    if (addresses.count() == 1) {
      // A scalar load may run over the end.
      runs.single(start, start < 0 ? 0 : Math.clamp(memory.size() - start, 0, bytes), 0);
      runs.count = Math.min(1, runs.lengths[0]);
      return;
    }
    int length = Long.bitCount(lanes) * bytes;
    long fromFirst = lanes >>> first;
    if (bytes == 4
        && (fromFirst & (fromFirst + 1)) == 0
        && addresses.isRow(wave)
        && addresses.holderOfAll(wave) != null) {
      runs.single(start, length, first);
      return;
    }
    long bias = addresses.bias(wave, lanes, memory);
    runs.gather(
        wave.frame(),
        addresses.offsets(),
        lanes,
        bias,
        isGlobal(memory) ? -1 : Runs.LDS_WRAP,
        bytes,
        memory.size());
  }

  private static boolean isGlobal(Allocation memory) {
    return memory.address() != AddressSpace.LDS_APERTURE
        && memory.address() != AddressSpace.SCRATCH_BASE;
  }
}
