package org.wavemu.emulator.check.definedness;

import org.jspecify.annotations.Nullable;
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
  private static final int[] DEFINED = new int[Long.SIZE];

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
    Allocation whole = wholeIn(wave, addresses);
    Allocation shadow = whole == null ? null : whole.shadowUnlessDefined();
    if (whole != null && shadow == null) {
      clear(wave.frame());
    } else if (shadow != null && addresses.count() > 1) {
      bulk.inBulk(wave, shadow);
    } else {
      readEach(wave);
    }
  }

  /** The allocation that an access lies in with all its lanes, if that is quick to tell. */
  static @Nullable Allocation wholeIn(Wave wave, Addresses addresses) {
    return addresses.count() > 1
        ? addresses.holderOfAll(wave)
        : addresses.holder(wave, addresses.of(wave, 0));
  }

  private void clear(int[] frame) {
    int count = load.addresses().count();
    for (int place : load.results()) {
      if (count == 1) {
        frame[place] = 0;
      } else {
        System.arraycopy(DEFINED, 0, frame, place, count);
      }
    }
  }

  private void readEach(Wave wave) {
    for (long lanes = load.addresses().lanes(wave); lanes != 0; lanes &= lanes - 1) {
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
