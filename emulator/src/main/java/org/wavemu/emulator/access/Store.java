package org.wavemu.emulator.access;

import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.Allocation;
import org.wavemu.memory.Words;

/**
 * Writes each lane's data, from one place for each dword. Of two lanes, the higher wins. Lanes that
 * are regular or at least aligned take a short cut; the rest come here one by one.
 */
@SuppressWarnings("ArrayRecordComponent") // Steps are records for the JIT, and never compared.
public record Store(Addresses addresses, int[] data, boolean vectors) implements Step {
  public Store(Addresses addresses, int[] data) {
    this(addresses, data, false);
  }

  @Override
  public Store withVectors() {
    return new Store(addresses, data, addresses.count() > 1);
  }

  @Override
  public void run(Wave wave) {
    long lanes = addresses.lanes(wave);
    Allocation common = addresses.common(wave, lanes, vectors);
    if (common != null) {
      lanes = inBulk(wave, lanes, common);
    }
    for (; lanes != 0; lanes &= lanes - 1) {
      write(wave, Long.numberOfTrailingZeros(lanes));
    }
  }

  /** Writes what it can to the lanes' common allocation or its shadow, and gives the lanes left. */
  public long inBulk(Wave wave, long lanes, Allocation common) {
    int[] frame = wave.frame();
    long bias = addresses.bias(wave, lanes, common);
    // The dwords of neighbouring lanes overlap, unless they are interleaved.
    if (vectors && (addresses.bytes() == 4 || (addresses.bytes() > 4 && common.stride() > 1))) {
      lanes = RegularLanes.store(frame, addresses, lanes, common, bias, data);
    }
    return lanes == 0 ? 0 : AlignedLanes.store(frame, addresses, lanes, common, bias, data);
  }

  private void write(Wave wave, int lane) {
    int size = Math.min(4, addresses.bytes());
    long address = addresses.of(wave, lane);
    Allocation holder = addresses.writable(wave, address);
    for (int dword = 0; dword < data.length; dword++) {
      long offset = address - holder.address() + 4L * dword * holder.stride();
      Words.write(holder.words(), offset, size, holder.stride(), wave.frame()[data[dword] + lane]);
    }
  }
}
