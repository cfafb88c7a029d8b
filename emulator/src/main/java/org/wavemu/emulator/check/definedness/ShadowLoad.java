package org.wavemu.emulator.check.definedness;

import java.util.Arrays;
import org.wavemu.emulator.access.Addresses;
import org.wavemu.emulator.access.Load;
import org.wavemu.emulator.access.Transfer;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.Allocation;
import org.wavemu.memory.Words;

/**
 * Fetches the shadows of what a load has just read. What lay outside memory is undefined.
 *
 * @param load the same load, with the places of the shadows for its results
 */
record ShadowLoad(Load load, Transfer bulk) implements Step {
  ShadowLoad(Load load) {
    this(load, load);
  }

  @Override
  public Step withVectors() {
    return new ShadowLoad(load, load.withVectors());
  }

  @Override
  public void run(Wave wave) {
    Addresses addresses = load.addresses();
    long lanes = addresses.lanes(wave);
    Allocation common = wave.takeReadOutside() ? null : addresses.common(wave, lanes, false);
    Allocation shadow = common == null ? null : common.shadowUnlessDefined();
    if (shadow != null && addresses.holderOfAll(wave) != null) {
      bulk.inBulk(wave, shadow);
      return;
    } else if (common != null && shadow == null) {
      for (int place : load.results()) {
        Arrays.fill(wave.frame(), place, place + addresses.count(), 0);
      }
      return;
    }
    for (; lanes != 0; lanes &= lanes - 1) {
      read(wave, Long.numberOfTrailingZeros(lanes));
    }
  }

  private void read(Wave wave, int lane) {
    long address = load.addresses().of(wave, lane);
    Allocation near = wave.allocationNear(address);
    int size = Math.min(4, load.addresses().bytes());
    for (int dword = 0; dword < load.results().length; dword++) {
      wave.frame()[load.results()[dword] + lane] =
          near == null
              ? -1
              : bitsAt(near, address - near.address() + 4L * dword * near.stride(), size);
    }
  }

  /** The undefined bits of up to four bytes. */
  static int bitsAt(Allocation memory, long offset, int size) {
    Allocation shadow = memory.shadowUnlessDefined();
    int inside = size;
    while (inside > 0 && !memory.holds(offset, inside)) {
      inside--;
    }
    int outside = (int) ((1L << (8 * size)) - (1L << (8 * inside)));
    return shadow == null || inside == 0
        ? outside
        : outside | Words.read(shadow.words(), offset, inside, memory.stride());
  }
}
