package org.wavemu.emulator.access;

import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.Allocation;
import org.wavemu.memory.Words;

/** Writes each lane's data, from one place for each dword. Of two lanes, the higher wins. */
@SuppressWarnings("ArrayRecordComponent") // Steps are records for the JIT, and never compared.
public record Store(Addresses addresses, int[] data) implements Step {
  @Override
  public void run(Wave wave) {
    int[] frame = wave.frame();
    int size = Math.min(4, addresses.bytes());
    for (long rest = addresses.lanes(wave); rest != 0; rest &= rest - 1) {
      int lane = Long.numberOfTrailingZeros(rest);
      long address = addresses.of(wave, lane);
      Allocation holder = addresses.writable(wave, address);
      for (int dword = 0; dword < data.length; dword++) {
        long offset = address - holder.address() + 4L * dword * holder.stride();
        Words.write(holder.words(), offset, size, holder.stride(), frame[data[dword] + lane]);
      }
    }
  }
}
