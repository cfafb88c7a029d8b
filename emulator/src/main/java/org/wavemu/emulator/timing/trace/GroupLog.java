package org.wavemu.emulator.timing.trace;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.access.Addresses;
import org.wavemu.emulator.wave.Group;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.AddressSpace;
import org.wavemu.memory.Allocation;

/** What is recorded of a running group: its part of the census, and if it is sampled, traces. */
final class GroupLog {
  /** A touch within this many instructions of the last is sure to find its line in some cache. */
  private static final int SOON = 2048;

  /** Scalar loads from allocations up to this size, such as the arguments, are not followed. */
  private static final int SMALL = 4096;

  /** Each resident wave's scratch gets its own addresses, from here on. */
  private static final long SCRATCH = 1L << 50;

  private final Recording recording;
  private final Lanes lanes;
  private final List<Touch> touches = new ArrayList<>();

  private final Long2ObjectOpenHashMap<Touch> lastTouches = new Long2ObjectOpenHashMap<>();
  private final LongOpenHashSet traced = new LongOpenHashSet();
  private List<WaveTrace> traces = List.of();
  private long number;
  private long spun;

  GroupLog(Recording recording, Target target) {
    this.recording = recording;
    this.lanes = new Lanes(recording.gpu, target);
  }

  void begin(Group group) {
    number = recording.placement.numberOf(group.id());
    traces = recording.begin(number, group.waveCount());
    spun = 0;
  }

  void block(TracedBlock block, Wave wave) {
    if (!traces.isEmpty()) {
      spun += traces.get(wave.index()).block(block, wave);
    }
  }

  void access(Wave wave, Addresses addresses, Request.Kind kind, boolean atomic, int position) {
    if (wave.status() == Wave.Status.SPINNING) {
      recording.noteSpin();
    }
    WaveTrace trace = traces.isEmpty() ? null : traces.get(wave.index());
    trace = trace == null || trace.isCut() ? null : trace;
    if (trace == null && kind == Request.Kind.LDS) {
      return;
    }
    long mask = addresses.lanes(wave);
    if (mask == 0) {
      return;
    }
    long first = addresses.of(wave, Long.numberOfTrailingZeros(mask));
    long region = AddressSpace.regionOf(first);
    if (region == AddressSpace.regionOf(AddressSpace.LDS_APERTURE)) {
      if (trace != null) {
        lanes.read(wave, addresses, mask, 0);
        int cycles = lanes.ldsCycles(atomic);
        trace.add(Request.header(position, Request.Kind.LDS, 0, cycles, lanes.leastLdsCycles()));
      }
      return;
    }
    long shift = region == AddressSpace.regionOf(AddressSpace.SCRATCH_BASE) ? scratchOf(wave) : 0;
    if (trace != null) {
      lanes.read(wave, addresses, mask, shift);
      trace(trace, addresses.pc(), kind, position);
    }
    if (kind != Request.Kind.SCALAR || !isSmall(wave.allocationNear(first))) {
      count(wave, addresses, mask, first, shift, kind);
    }
  }

  private static boolean isSmall(@Nullable Allocation allocation) {
    return allocation == null || allocation.size() <= SMALL;
  }

  private long scratchOf(Wave wave) {
    long slot = number % recording.resident * recording.placement.wavesPerGroup() + wave.index();
    return SCRATCH - AddressSpace.SCRATCH_BASE + slot * 4 * wave.scratch().words().length;
  }

  private void trace(WaveTrace trace, int pc, Request.Kind kind, int position) {
    int lines = lanes.findLines();
    int cycles = lanes.cacheCycles(kind == Request.Kind.ATOMIC);
    trace.add(Request.header(position, kind, lines, cycles, lanes.leastLines()));
    for (int i = 0; i < lines; i++) {
      trace.add(Request.entry(lanes.line(i), traced.add(key(lanes.line(i), pc))));
    }
  }

  /** Most accesses are to one run of bytes, which a look at three lanes makes likely enough. */
  private void count(
      Wave wave, Addresses addresses, long mask, long first, long shift, Request.Kind kind) {
    int halvings = recording.census.halvings();
    int lowest = Long.numberOfTrailingZeros(mask);
    int highest = 63 - Long.numberOfLeadingZeros(mask);
    long span = addresses.of(wave, highest) - first;
    int middle = Long.numberOfTrailingZeros(mask & (-1L << ((lowest + highest) / 2)));
    long inside = addresses.of(wave, middle) - first;
    if (inside >= 0 && inside <= span && span <= (long) (highest - lowest) * addresses.bytes()) {
      long last = (first + shift + span + addresses.bytes() - 1) >>> lanes.lineShift();
      for (long line = (first + shift) >>> lanes.lineShift(); line <= last; line++) {
        if (Census.follows(line, halvings)) {
          touch(wave, line, addresses.pc(), kind);
        }
      }
      return;
    }
    long previous = -1;
    for (; mask != 0; mask &= mask - 1) {
      long address = addresses.of(wave, Long.numberOfTrailingZeros(mask)) + shift;
      long line = address >>> lanes.lineShift();
      if (line != previous && Census.follows(line, halvings)) {
        touch(wave, line, addresses.pc(), kind);
      }
      previous = line;
    }
  }

  private void touch(Wave wave, long line, int pc, Request.Kind kind) {
    Touch last = lastTouches.get(key(line, pc));
    if (last != null && Math.abs(wave.executed() - last.executed) < SOON) {
      last.repeats++;
      return;
    }
    var touch = new Touch(line, pc, number, kind, last == null, wave.executed());
    lastTouches.put(key(line, pc), touch);
    touches.add(touch);
    if (touches.size() > 2 * recording.census.room()) {
      recording.census.shrink(touches);
    }
  }

  private static long key(long line, int pc) {
    return HashCommon.mix(line) + pc;
  }

  void end(Group group) {
    recording.end(number, group.executed() - spun);
    if (!touches.isEmpty()) {
      long longest = 0;
      for (int i = 0; i < group.waveCount(); i++) {
        longest = Math.max(longest, group.wave(i).executed());
      }
      long filling = number / recording.resident;
      for (Touch touch : touches) {
        touch.time = filling + touch.executed / (longest + 1.0);
      }
      recording.census.add(touches);
      touches.clear();
      lastTouches.clear();
      lastTouches.trim(SOON / 16);
    }
    if (!traced.isEmpty()) {
      traced.clear();
      traced.trim();
    }
  }
}
