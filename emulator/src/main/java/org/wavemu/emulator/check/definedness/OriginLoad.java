package org.wavemu.emulator.check.definedness;

import org.wavemu.emulator.access.Addresses;
import org.wavemu.emulator.check.definedness.Definedness.Writer;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.Allocation;

/** Fetches the origins of loaded words. Those that no store brought are born at this load. */
@SuppressWarnings("ArrayRecordComponent") // Steps are records for the JIT, and never compared.
record OriginLoad(Definedness device, Addresses addresses, int[] results) implements Step {
  @Override
  public void run(Wave wave) {
    for (long rest = addresses.lanes(wave); rest != 0; rest &= rest - 1) {
      int lane = Long.numberOfTrailingZeros(rest);
      long address = addresses.of(wave, lane);
      Allocation near = wave.allocationNear(address);
      for (int dword = 0; near != null && dword < results.length; dword++) {
        long offset = address - near.address() + 4L * dword * near.stride();
        boolean undefined = ShadowLoad.bitsAt(near, offset, Math.min(4, addresses.bytes())) != 0;
        wave.frame()[results[dword] + lane] = undefined ? originAt(wave, near, offset) : 0;
      }
    }
  }

  private int originAt(Wave wave, Allocation memory, long offset) {
    if (!memory.holds(offset, Math.min(4, addresses.bytes()))) {
      return device.birth(
          wave.code(), addresses.pc(), "it is read here, from outside " + memory.name());
    }
    Writer writer = device.writersOf(memory)[(int) (offset >> 2)];
    return writer != null
        ? writer.origin()
        : device.birth(
            wave.code(),
            addresses.pc(),
            "it is read here, from bytes of " + memory.name() + " that nothing wrote");
  }
}
