package org.wavemu.emulator.access;

import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.AddressSpace;
import org.wavemu.memory.Allocation;
import org.wavemu.memory.Words;

/**
 * Reads each lane's bytes into the places of the results, one for each dword, zero-extended. Unless
 * all lanes are aligned and in one allocation, it goes lane by lane.
 */
@SuppressWarnings("ArrayRecordComponent") // Steps are records for the JIT, and never compared.
public record Load(Addresses addresses, int[] results, boolean coherent) implements Transfer {
  /** The step for a load. */
  public static Step of(Addresses addresses, int[] results, boolean coherent) {
    var load = new Load(addresses, results, coherent);
    return addresses.count() == 1 && addresses.bytes() >= 4 && !coherent
        ? new Scalar(addresses.baseLow(), addresses.baseHigh(), results[0], results.length, load)
        : load;
  }

  /** Scalar results lie side by side, so a load that is aligned and in bounds is a plain copy. */
  private record Scalar(int low, int high, int result, int dwords, Load general) implements Step {
    @Override
    public void run(Wave wave) {
      long address = wave.pair(low, high);
      Allocation near = wave.group().memory().near(address);
      long offset = near == null ? -1 : address - near.address();
      if (near == null || offset < 0 || (offset & 3) != 0 || offset + 4L * dwords > near.size()) {
        general.run(wave);
        return;
      }
      int[] words = near.words();
      int[] frame = wave.frame();
      for (int dword = 0; dword < dwords; dword++) {
        frame[result + dword] = words[(int) (offset >> 2) + dword];
      }
    }
  }

  @Override
  public Transfer withVectors() {
    return coherent || addresses.survey() == Addresses.ABSENT
        ? this
        : new VectorLoad(addresses, Rows.of(results), this);
  }

  @Override
  public void run(Wave wave) {
    Allocation whole = coherent ? null : addresses.holderOfAll(wave);
    if (whole != null) {
      inBulk(wave, whole);
    } else {
      readEach(wave, addresses.lanes(wave));
    }
  }

  @Override
  public void inBulk(Wave wave, Allocation from) {
    int[] frame = wave.frame();
    int lowest = frame[addresses.survey() + Survey.LOWEST];
    int bytes = Math.min(4, addresses.bytes());
    long start = addresses.startIn(wave, from);
    for (int row : results) {
      LaneMoves.load(
          addresses.lanes(wave),
          frame,
          addresses.offsets(),
          lowest,
          from.words(),
          start,
          bytes,
          row);
      start += 4L * from.stride();
    }
  }

  private void readEach(Wave wave, long lanes) {
    long answer = 0;
    for (long rest = lanes; rest != 0; rest &= rest - 1) {
      int lane = Long.numberOfTrailingZeros(rest);
      long address = addresses.of(wave, lane);
      read(wave, lane, address);
      answer = 31 * answer + address + wave.frame()[results[0] + lane];
    }
    if (coherent) {
      wave.polled(addresses.pc(), answer);
    }
  }

  private void read(Wave wave, int lane, long address) {
    Allocation near = wave.allocationNear(address);
    if (near == null) {
      throw OutOfBounds.fault(wave, addresses, "read", address);
    }
    int[] frame = wave.frame();
    int size = Math.min(4, addresses.bytes());
    for (int dword = 0; dword < results.length; dword++) {
      long offset = address - near.address() + 4L * dword * near.stride();
      frame[results[dword] + lane] =
          near.holds(offset, size)
              ? Words.read(near.words(), offset, size, near.stride())
              : outside(wave, near, address, offset);
    }
  }

  /** LDS gives zero out of range, and compilers widen scalar loads past the end of a buffer. */
  private int outside(Wave wave, Allocation near, long address, long offset) {

    if (near.address() == AddressSpace.LDS_APERTURE) {
      return 0;
    }
    if (addresses.count() > 1 || !near.holds(address - near.address(), 1)) {
      throw OutOfBounds.fault(wave, addresses, "read", address);
    }
    int inside = Math.clamp(near.size() - offset, 0, 4);
    return inside == 0 ? Layout.POISON : Words.read(near.words(), offset, inside, 1);
  }
}
