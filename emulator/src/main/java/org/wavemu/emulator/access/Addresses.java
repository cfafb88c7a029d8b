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
    int lanesHigh) {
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
