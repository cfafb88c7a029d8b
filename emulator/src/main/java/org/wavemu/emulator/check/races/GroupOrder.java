package org.wavemu.emulator.check.races;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.wave.Barrier;
import org.wavemu.emulator.wave.Group;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.AddressSpace;
import org.wavemu.memory.Allocation;

/** How the waves of a group order each other, by barriers and by atomics. */
final class GroupOrder {
  /** The channels of {@link Releases} fold into this many within a group. */
  private static final int CHANNELS = 8;

  private static final int REMEMBERED_LOCKS = 8;

  final LaunchOrder launch;
  final WaveOrder[] waves;
  final LdsHistory lds;
  final Runs runs = new Runs();
  final Encounter encounter;

  private final Meeting[] meetings;
  private final Clock[] channels = new Clock[CHANNELS];
  private final Clock published;

  /** The addresses of the last atomic exchanges, in a ring. */
  private final long[] locks = new long[REMEMBERED_LOCKS];

  private SharedHistory.@Nullable Log[] logs = {};
  private long heldStripes;
  private int nextLock;
  private int number;

  /** The mask of the waves that have not ended. */
  private int live;

  private boolean usedAtomics;

  GroupOrder(LaunchOrder launch, Group group, int waveCount, int barriers) {
    this.launch = launch;
    this.waves = new WaveOrder[waveCount];
    Arrays.setAll(waves, index -> new WaveOrder(launch, index, waveCount));
    Arrays.setAll(channels, _ -> new Clock(waveCount));
    this.lds =
        new LdsHistory(launch.stamps, group.lds().size(), group.code().layout().lanes(), waves);
    this.encounter = new Encounter(this);
    this.published = new Clock(waveCount);
    this.meetings = new Meeting[barriers];
    for (int barrier = 0; barrier < meetings.length; barrier++) {
      meetings[barrier] = new Meeting(waveCount);
      group.barrier(barrier).listen(meetings[barrier]);
    }
  }

  /** One barrier. All that any wave knew when it arrived, every wave knows when it has passed. */
  private final class Meeting implements Barrier.Listener {
    private final Clock gathered;
    private final Clock settled;
    private int passed;

    Meeting(int waveCount) {
      gathered = new Clock(waveCount);
      settled = new Clock(waveCount);
    }

    @Override
    public void arrived(Wave wave) {
      if (wave.status() == Wave.Status.ENDED) {
        waves[wave.index()].finish();
        live &= ~(1 << wave.index());
      }
      waves[wave.index()].publish(gathered);
    }

    @Override
    public void completed() {
      settled.join(gathered);
      passed = 0;
    }

    @Override
    public void passed(Wave wave) {
      waves[wave.index()].known.join(settled);
      passed |= 1 << wave.index();
      if ((live & ~passed) == 0) {
        lds.settle(settled);
      }
    }
  }

  void begin(Group group) {
    long first = launch.stamps.author(group.id());
    for (int index = 0; index < waves.length; index++) {
      waves[index].begin(launch.stamps.inWave(first, index));
    }
    number = launch.stamps.groupNumber(first);
    live = -1 >>> (Integer.SIZE - group.waveCount());
    for (Meeting meeting : meetings) {
      meeting.gathered.clear();
      meeting.settled.clear();
    }
    lds.clear();
    if (usedAtomics) {
      Arrays.stream(channels).forEach(Clock::clear);
      Arrays.fill(locks, 0);
      usedAtomics = false;
    }
  }

  /** Takes the locks of some pages of global memory's histories, unless it has them all. */
  void lock(long stripes) {
    if (heldStripes == 0) {
      launch.stripes.lock(stripes);
      heldStripes = stripes;
    }
  }

  void unlock() {
    if (heldStripes != 0) {
      launch.stripes.unlock(heldStripes);
      heldStripes = 0;
    }
  }

  SharedHistory.Log logOf(Allocation buffer) {
    int region = (int) AddressSpace.regionOf(buffer.address());
    SharedHistory.Log log = region < logs.length ? logs[region] : null;
    if (log == null) {
      logs = Arrays.copyOf(logs, Math.max(logs.length, region + 1));
      log = launch.historyOf(buffer).newLog();
      logs[region] = log;
    }
    return log;
  }

  /** A wave is about to write atomically, which passes on all that is ordered before it. */
  void release(WaveOrder wave, long written, boolean global) {
    usedAtomics = true;
    published.clear();
    wave.publish(published);
    for (int rest = folded(written); rest != 0; rest &= rest - 1) {
      channels[Integer.numberOfTrailingZeros(rest)].join(published);
    }
    if (global) {
      wave.widenToDevice(published);
      launch.releases.release(number, published, written);
    }
  }

  /** A wave has read atomically. */
  void observe(WaveOrder wave, long read, boolean global) {
    for (int rest = folded(read); rest != 0; rest &= rest - 1) {
      wave.known.join(channels[Integer.numberOfTrailingZeros(rest)]);
    }
    if (global) {
      launch.releases.observe(read, wave.known.observed);
    }
  }

  void noteLock(long address) {
    if (!isLock(address)) {
      usedAtomics = true;
      locks[nextLock++ & (REMEMBERED_LOCKS - 1)] = address;
    }
  }

  /** Whether a recent atomic of this group may have taken a lock at an address. */
  boolean isLock(long address) {
    for (long lock : locks) {
      if (lock == address) {
        return true;
      }
    }
    return false;
  }

  private static int folded(long channels) {
    long folded = channels | channels >>> 32;
    folded |= folded >>> 16;
    return (int) (folded | folded >>> CHANNELS) & ((1 << CHANNELS) - 1);
  }
}
