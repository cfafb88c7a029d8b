package org.wavemu.emulator.check.definedness;

import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.access.Addresses;
import org.wavemu.emulator.access.Store;
import org.wavemu.emulator.access.Transfer;
import org.wavemu.emulator.check.definedness.Definedness.Writer;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.Allocation;
import org.wavemu.memory.Words;

/**
 * Writes the shadows of what a store is about to write. It leaves bad addresses to the store.
 *
 * @param store the same store, with the places of the shadows for its data
 * @param origins the place of each lane's origin, if those are traced
 * @param spoiltLow with {@code spoiltHigh}, the places of the mask of lanes with undefined data
 */
record ShadowStore(
    Definedness device, Store store, Transfer bulk, int origins, int spoiltLow, int spoiltHigh)
    implements Step {
  @Override
  public Step withVectors() {
    return new ShadowStore(device, store, store.withVectors(), origins, spoiltLow, spoiltHigh);
  }

  @Override
  public void run(Wave wave) {
    Allocation whole = spoilt(wave) == 0 ? store.addresses().holderOfAll(wave) : null;
    if (whole == null) {
      writeEach(wave, store.addresses().lanes(wave));
      return;
    }
    Allocation shadow = whole.shadowUnlessDefined();
    if (shadow != null) {
      bulk.inBulk(wave, shadow);
    }
  }

  long spoilt(Wave wave) {
    return wave.pair(spoiltLow, spoiltHigh);
  }

  private void writeEach(Wave wave, long lanes) {
    Addresses addresses = store.addresses();
    Writer writer = null;
    for (; lanes != 0; lanes &= lanes - 1) {
      int lane = Long.numberOfTrailingZeros(lanes);
      long address = addresses.of(wave, lane);
      Allocation holder = addresses.holder(wave, address);
      for (int dword = 0; holder != null && dword < store.data().length; dword++) {
        int bits = wave.frame()[store.data()[dword] + lane];
        writer =
            write(
                wave,
                lane,
                holder,
                address - holder.address() + 4L * dword * holder.stride(),
                bits,
                writer);
      }
    }
  }

  /**
   * Writes the shadow of up to four bytes, and gives a record of this store for others to reuse.
   */
  @Nullable Writer write(
      Wave wave, int lane, Allocation memory, long offset, int bits, @Nullable Writer reusable) {
    Allocation shadow = bits == 0 ? memory.shadowUnlessDefined() : memory.shadowToSpoil();
    int size = Math.min(4, store.addresses().bytes());
    if (shadow != null) {
      Words.write(shadow.words(), offset, size, memory.stride(), bits);
    }
    boolean outlivesGroup = wave.group().memory().near(memory.address()) != null;
    if (bits == 0 || !(outlivesGroup || device.tracesOrigins())) {
      return reusable;
    }
    int origin = device.tracesOrigins() ? wave.frame()[origins + lane] : 0;
    Writer writer = reusable;
    if (writer == null || writer.origin() != origin) {
      long lanes = store.addresses().count() > 1 ? spoilt(wave) | 1L << lane : 0;
      writer =
          new Writer(
              wave.code(), wave.group().id(), wave.index(), lanes, store.addresses().pc(), origin);
    }
    @Nullable Writer[] writers = device.writersOf(memory);
    writers[(int) (offset >> 2)] = writer;
    if ((offset & 3) + size > 4) {
      writers[(int) (offset >> 2) + memory.stride()] = writer;
    }
    return writer;
  }
}
