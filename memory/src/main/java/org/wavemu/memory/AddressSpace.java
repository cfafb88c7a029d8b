package org.wavemu.memory;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A device's 48-bit address space. Each allocation has a 16 GiB region to itself, so an address
 * finds its allocation by a shift, and a stray one still tells which buffer it strayed from.
 */
public final class AddressSpace {
  private static final int REGION_BITS = 34;
  private static final int REGIONS = 1 << (47 - REGION_BITS);
  private static final long MARGIN = 1L << 32;
  private static final int FIRST_FREE_REGION = 2;

  /** Where flat instructions see their group's LDS. */
  public static final long LDS_APERTURE = 1L << 60;

  /** Where flat instructions see their lane's private memory. No allocation is here. */
  public static final long PRIVATE_APERTURE = 2L << 60;

  /** Where each wave sees its own scratch, with the lanes interleaved by dword as on hardware. */
  public static final long SCRATCH_BASE = baseOf(1);

  /** The most allocations that can exist at once. */
  public static final int MAX_ALLOCATIONS = REGIONS - FIRST_FREE_REGION;

  private @Nullable Allocation[] regions = new Allocation[16];
  private @Nullable Allocation globalDataShare;

  /** Makes a zero-filled allocation of at most {@link Allocation#MAX_SIZE} bytes. */
  public Allocation allocate(String name, long size) {
    if (size < 0 || size > Allocation.MAX_SIZE) {
      throw new IllegalArgumentException(
          "%s has %d bytes; the limit is %d".formatted(name, size, Allocation.MAX_SIZE));
    }
    int region = freeRegion();
    var allocation = new Allocation(name, baseOf(region), size, 1);
    regions[region] = allocation;
    return allocation;
  }

  /** The memory that GDS instructions share. Few kernels have any, so it is made on first use. */
  public synchronized Allocation globalDataShare(int size) {
    if (globalDataShare == null) {
      globalDataShare = allocate("GDS", size);
    }
    return globalDataShare;
  }

  public void free(Allocation allocation) {
    regions[(int) regionOf(allocation.address())] = null;
  }

  /** The allocation in whose region the address lies; the address may be outside its bounds. */
  public @Nullable Allocation near(long address) {
    long region = regionOf(address);
    return region < regions.length ? regions[(int) region] : null;
  }

  /** All allocations, by address. */
  public List<Allocation> allocations() {
    return Arrays.stream(regions).filter(Objects::nonNull).toList();
  }

  /** Memory for one group, which only that group sees at {@link #LDS_APERTURE}. */
  public static Allocation lds(int size) {
    return new Allocation("LDS", LDS_APERTURE, size, 1);
  }

  /** Memory for one wave, which only that wave sees at {@link #SCRATCH_BASE}. */
  public static Allocation scratch(int bytesPerLane, int lanes) {
    return new Allocation(
        "scratch", SCRATCH_BASE, Math.ceilDiv(bytesPerLane, 4) * 4L * lanes, lanes);
  }

  /** Addresses are near the same allocation when this gives the same number for them. */
  public static long regionOf(long address) {
    return address >>> REGION_BITS;
  }

  private static long baseOf(int region) {
    return ((long) region << REGION_BITS) + MARGIN;
  }

  private int freeRegion() {
    for (int region = FIRST_FREE_REGION; region < REGIONS; region++) {
      if (region == regions.length) {
        regions = Arrays.copyOf(regions, 2 * region);
      }
      if (regions[region] == null) {
        return region;
      }
    }
    throw new IllegalArgumentException("a device holds at most " + MAX_ALLOCATIONS + " buffers");
  }
}
