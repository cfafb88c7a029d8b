package org.wavemu.emulator.check.races;

import org.wavemu.emulator.access.Addresses;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.AddressSpace;
import org.wavemu.memory.Allocation;

/**
 * Checks one access against the history of its bytes, adds it there, and follows what it releases
 * and observes.
 *
 * @param data the places of what a store writes
 */
@SuppressWarnings("ArrayRecordComponent") // A record for the JIT, and never compared.
record AccessCheck(Addresses addresses, int[] data, Site site) {
  /**
   * What is known of an access before it runs.
   *
   * @param inLds with {@code inGlobal}: a plain store's place among the wave's, by where it goes
   * @param mayRelease whether it writes, in a program whose atomics can order anything
   * @param observes whether this is an atomic read whose result the wave gets
   * @param mayLock whether it is an exchange, as takes a lock
   */
  record Site(
      Touch touch,
      Turn inLds,
      Turn inGlobal,
      boolean mayRelease,
      boolean observes,
      boolean mayLock) {
    static final Site LOAD = new Site(Touch.LOAD, Turn.PROMPT, Turn.PROMPT, false, false, false);
  }

  /** A stream, and how far an access is beyond the wave's count for it. */
  record Turn(int stream, int ahead) {
    static final Turn PROMPT = new Turn(Stream.PROMPT, 0);
  }

  private interface Part {
    void accept(long lanes, Allocation memory);
  }

  /** Leaves the group holding the locks of a plain store. */
  void before(Wave wave, GroupOrder group) {
    long lanes = addresses.lanes(wave);
    Allocation common = addresses.common(wave, lanes);
    if (common != null) {
      before(wave, group, lanes, common);
    } else if (lanes != 0) {
      beforeScattered(wave, group);
    }
  }

  void after(Wave wave, GroupOrder group) {
    long lanes = addresses.lanes(wave);
    Allocation common = addresses.common(wave, lanes);
    if (common != null) {
      after(wave, group, lanes, common);
    } else {
      forEachPart(wave, (part, memory) -> after(wave, group, part, memory));
    }
  }

  /** The lanes point into several allocations, as those of a flat access may. */
  private void beforeScattered(Wave wave, GroupOrder group) {
    if (site.touch == Touch.STORE) {
      forEachPart(
          wave,
          (_, memory) -> {
            if (isGlobal(memory)) {
              group.logOf(memory).shared().history(true);
            }
          });
      group.lock(Stripes.ALL);
    }
    forEachPart(wave, (part, memory) -> before(wave, group, part, memory));
  }

  private void forEachPart(Wave wave, Part action) {
    for (long lanes = addresses.lanes(wave); lanes != 0; ) {
      long part = addresses.likeFirst(wave, lanes);
      Allocation memory = addresses.common(wave, part);
      if (memory != null) {
        action.accept(part, memory);
      }
      lanes &= ~part;
    }
  }

  private void before(Wave wave, GroupOrder group, long lanes, Allocation memory) {
    if (memory.address() == AddressSpace.SCRATCH_BASE || memory.isConstant()) {
      return;
    }
    if (site.mayRelease) {
      recordAndRelease(wave, group, lanes, memory);
    } else {
      record(wave, group, lanes, memory, site.touch);
    }
  }

  /** An atomic write is a release. So may a plain store be, above all one that frees a lock. */
  private void recordAndRelease(Wave wave, GroupOrder group, long lanes, Allocation memory) {
    boolean global = isGlobal(memory);
    boolean ambiguous =
        site.touch == Touch.STORE
            && addresses.bytes() <= 8
            && (!global || group.launch.model.atomicStoresLookPlain());
    Runs runs = findRuns(wave, group, lanes, memory);
    boolean unlocks =
        ambiguous
            && runs.count == 1
            && runs.lengths[0] == addresses.bytes()
            && group.isLock(memory.address() + runs.starts[0]);
    Touch touch = unlocks ? Touch.ATOMIC_WRITE : site.touch;
    boolean releases = touch == Touch.ATOMIC_WRITE || (ambiguous && global);
    long channels = releases ? runs.channels(memory.address(), addresses.bytes()) : 0;
    record(wave, group, lanes, memory, touch);
    if (channels != 0) {
      group.release(group.waves[wave.index()], channels, global);
    }
  }

  private void record(Wave wave, GroupOrder group, long lanes, Allocation memory, Touch touch) {
    if (isGlobal(memory)) {
      recordInBuffer(wave, group, lanes, memory, touch);
    } else if (group.waves.length > 1) {
      recordInLds(wave, group, lanes, memory, touch);
    }
  }

  private void recordInBuffer(
      Wave wave, GroupOrder group, long lanes, Allocation buffer, Touch touch) {
    SharedHistory.Log log = group.logOf(buffer);
    boolean stores = touch == Touch.STORE;
    if (!stores && log.needsNothing()) {
      return;
    }
    long stamp = stamp(wave, group, stores ? site.inGlobal : Turn.PROMPT, touch);
    Runs runs = findRuns(wave, group, lanes, buffer);
    if (!stores && log.absorbs(stamp, runs)) {
      return;
    }
    History history = log.shared().history(stores);
    group.lock(runs.stripes(buffer.address()));
    group.encounter.check(this, wave, buffer, stamp, history);
    if (site.touch != Touch.STORE) {
      group.unlock();
    }
  }

  private void recordInLds(Wave wave, GroupOrder group, long lanes, Allocation lds, Touch touch) {
    long stamp = stamp(wave, group, touch == Touch.STORE ? site.inLds : Turn.PROMPT, touch);
    if (touch != Touch.STORE && group.lds.readyToLog(wave.index(), 1)) {
      int row = group.lds.logRow(wave.frame(), addresses.offsets());
      group.lds.log(stamp, row, lanes, (int) addresses.bias(wave, lanes, lds), addresses.bytes());
    } else {
      findRuns(wave, group, lanes, lds);
      group.encounter.check(this, wave, lds, stamp, group.lds.historyFor(stamp));
    }
  }

  private void after(Wave wave, GroupOrder group, long lanes, Allocation memory) {
    if (memory.address() != AddressSpace.SCRATCH_BASE) {
      Runs runs = findRuns(wave, group, lanes, memory);
      group.observe(
          group.waves[wave.index()],
          runs.channels(memory.address(), addresses.bytes()),
          isGlobal(memory));
      if (site.mayLock && runs.count > 0) {
        group.noteLock(memory.address() + runs.starts[0]);
      }
    }
  }

  private long stamp(Wave wave, GroupOrder group, Turn turn, Touch touch) {
    WaveOrder order = group.waves[wave.index()];
    return order.stamp(turn.stream, order.issued[turn.stream] + turn.ahead, addresses.pc(), touch);
  }

  private Runs findRuns(Wave wave, GroupOrder group, long lanes, Allocation memory) {
    Runs runs = group.runs;
    int bytes = addresses.bytes();
    int first = Long.numberOfTrailingZeros(lanes);
    long start = addresses.of(wave, first) - memory.address();
    if (addresses.count() == 1) {
      // A scalar load may run over the end.
      runs.single(start, start < 0 ? 0 : Math.clamp(memory.size() - start, 0, bytes), 0);
    } else if (isOneRun(wave, lanes) && memory.holds(start, 4 * Long.bitCount(lanes))) {
      runs.single(start, 4 * Long.bitCount(lanes), first);
    } else {
      long bias = addresses.bias(wave, lanes, memory);
      long wrap = addresses.lds() ? Runs.LDS_WRAP : -1;
      runs.gather(wave.frame(), addresses.offsets(), lanes, bias, wrap, bytes, memory.size());
    }
    return runs;
  }

  /** Whether these lanes touch successive dwords. */
  boolean isOneRun(Wave wave, long lanes) {
    return addresses.bytes() == 4
        && ((lanes + Long.lowestOneBit(lanes)) & lanes) == 0
        && addresses.isRow(wave);
  }

  static boolean isGlobal(Allocation memory) {
    return memory.address() != AddressSpace.LDS_APERTURE
        && memory.address() != AddressSpace.SCRATCH_BASE;
  }
}
