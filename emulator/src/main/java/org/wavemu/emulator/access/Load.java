package org.wavemu.emulator.access;

import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.AddressSpace;
import org.wavemu.memory.Allocation;
import org.wavemu.memory.Words;

/** Reads each lane's bytes into the places of the results, one for each dword, zero-extended. */
@SuppressWarnings("ArrayRecordComponent") // Steps are records for the JIT, and never compared.
public record Load(Addresses addresses, int[] results, boolean coherent) implements Step {
  @Override
  public void run(Wave wave) {
    long answer = 0;
    for (long rest = addresses.lanes(wave); rest != 0; rest &= rest - 1) {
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
