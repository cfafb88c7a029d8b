package org.wavemu.emulator.access;

import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.AddressSpace;
import org.wavemu.memory.Allocation;

/**
 * Where in a wave's frame the parts of an {@link Access} are while it runs.
 *
 * @param count the wave size, or 1 for a scalar access
 */
public record Addresses(
    int pc,
    boolean lds,
    int bytes,
    int count,
    int baseLow,
    int baseHigh,
    int offsets,
    int offsetsHigh,
    int lanesLow,
    int lanesHigh,
    int survey) {
  static final int ABSENT = -1;

  /** The mask of the lanes that take part. */
  public long lanes(Wave wave) {
    return wave.pair(lanesLow, lanesHigh) & (-1L >>> (64 - count));
  }

  /** A lane's device address. LDS has its aperture's. */
  public long of(Wave wave, int lane) {
    int[] frame = wave.frame();
    if (lds) {
      return AddressSpace.LDS_APERTURE
          + Integer.toUnsignedLong(frame[baseLow] + frame[offsets + lane]);
    }
    long offset =
        offsetsHigh == ABSENT
            ? Integer.toUnsignedLong(frame[offsets + lane])
            : wave.pair(offsets + lane, offsetsHigh + lane);
    return wave.pair(baseLow, baseHigh) + offset;
  }

  /**
   * The allocation of the first of these lanes, if the others' offsets have the same high word. A
   * lane's offset in it is then the {@link #bias} plus the low word.
   */
  public @Nullable Allocation common(Wave wave, long lanes) {
    if (lanes == 0 || lds) {
      return lanes == 0 ? null : wave.group().lds();
    }
    int[] frame = wave.frame();
    int first = Long.numberOfTrailingZeros(lanes);
    if (offsetsHigh != ABSENT
        && (survey == ABSENT || frame[survey + Survey.SHAPE] == Survey.NO_RANGE)) {
      for (long rest = lanes; rest != 0; rest &= rest - 1) {
        if (frame[offsetsHigh + Long.numberOfTrailingZeros(rest)] != frame[offsetsHigh + first]) {
          return null;
        }
      }
    }
    return wave.allocationNear(of(wave, first));
  }

  /** Those of these lanes whose offsets have the same high word as the first's. */
  public long likeFirst(Wave wave, long lanes) {
    int[] frame = wave.frame();
    long alike = lanes;
    for (long rest = lanes; offsetsHigh != ABSENT && rest != 0; rest &= rest - 1) {
      int high = frame[offsetsHigh + Long.numberOfTrailingZeros(rest)];
      if (high != frame[offsetsHigh + Long.numberOfTrailingZeros(lanes)]) {
        alike &= ~Long.lowestOneBit(rest);
      }
    }
    return alike;
  }

  /** See {@link #common}. */
  public long bias(Wave wave, long lanes, Allocation common) {
    int first = Long.numberOfTrailingZeros(lanes);
    return of(wave, first)
        - common.address()
        - Integer.toUnsignedLong(wave.frame()[offsets + first]);
  }

  /**
   * The allocation in which every lane's access lies, if there is one and they are all aligned to
   * their size or to a dword. It is null for a scalar access, and for one of over four dwords.
   */
  public @Nullable Allocation holderOfAll(Wave wave) {
    int[] frame = wave.frame();
    if (survey == ABSENT || frame[survey + Survey.SHAPE] == Survey.NO_RANGE) {
      return null;
    }
    Allocation near = lds ? wave.lds() : wave.allocationNear(lowest(wave));
    if (near == null) {
      return null;
    }
    long start = startIn(wave, near);
    long reach = span(wave) + bytes + (lds ? 0 : ((bytes - 1) >> 2) * 4L * (near.stride() - 1));
    long misaligned = (start | frame[survey + Survey.ODD_BITS]) & (Math.min(4, bytes) - 1);
    return (start | (near.size() - start - reach)) >= 0 && misaligned == 0 ? near : null;
  }

  /** Where {@link #holderOfAll} gives an allocation, no lane's address is below this. */
  public long lowest(Wave wave) {
    int[] frame = wave.frame();
    return lds
        ? AddressSpace.LDS_APERTURE
            + Integer.toUnsignedLong(frame[baseLow] + frame[survey + Survey.LOWEST])
        : wave.pair(baseLow, baseHigh)
            + wave.pair(survey + Survey.LOWEST, survey + Survey.HIGH_WORD);
  }

  /** That address as an offset in the allocation. */
  long startIn(Wave wave, Allocation holder) {
    return lowest(wave) - (lds ? AddressSpace.LDS_APERTURE : holder.address());
  }

  /** Nor is any further than this above {@link #lowest}. */
  public long span(Wave wave) {
    return wave.frame()[survey + Survey.SPAN];
  }

  /** Whether those addresses are also those of consecutive dwords, from lane 0 to the last. */
  public boolean isRow(Wave wave) {
    return survey != ABSENT && wave.frame()[survey + Survey.SHAPE] == Survey.ROW;
  }

  /** The mask of the lanes whose access overlaps a range of addresses. */
  public long lanesTouching(Wave wave, long start, long length) {
    if (holderOfAll(wave) != null
        && (start + length <= lowest(wave) || lowest(wave) + span(wave) + bytes <= start)) {
      return 0;
    }
    long touching = 0;
    for (long rest = lanes(wave); rest != 0; rest &= rest - 1) {
      long address = of(wave, Long.numberOfTrailingZeros(rest));
      touching |= address < start + length && start < address + bytes ? Long.lowestOneBit(rest) : 0;
    }
    return touching;
  }

  /** The allocation that wholly holds the access at a lane's address, or null if none does. */
  public @Nullable Allocation holder(Wave wave, long address) {
    Allocation near = wave.allocationNear(address);
    return near != null && near.holds(address - near.address(), bytes) ? near : null;
  }

  /** The allocation that holds a write at a lane's address, which is a fault if none does. */
  public Allocation writable(Wave wave, long address) {
    Allocation holder = holder(wave, address);
    if (holder == null) {
      throw OutOfBounds.fault(wave, this, "write", address);
    }
    return holder;
  }
}
