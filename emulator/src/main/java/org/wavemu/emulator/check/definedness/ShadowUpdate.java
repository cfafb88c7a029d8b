package org.wavemu.emulator.check.definedness;

import java.util.Arrays;
import org.wavemu.emulator.access.Addresses;
import org.wavemu.emulator.access.Update;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.Allocation;

/**
 * Works out the shadows of what an atomic is about to write, and to return.
 *
 * @param store writes the shadow of memory, and has the shadows of the operands
 * @param data the places of the operands themselves
 * @param results the places for the shadow of the old value, if that is wanted
 */
@SuppressWarnings("ArrayRecordComponent") // Steps are records for the JIT, and never compared.
record ShadowUpdate(ShadowStore store, Update update, int[] data, int[] results) implements Step {
  @Override
  public void run(Wave wave) {
    Addresses addresses = store.store().addresses();
    long lanes = addresses.lanes(wave);
    for (int place : results) {
      Arrays.fill(wave.frame(), place, place + addresses.count(), 0);
    }
    Allocation whole = store.spoilt(wave) == 0 ? addresses.holderOfAll(wave) : null;
    if (whole != null && whole.shadowUnlessDefined() == null) {
      return;
    }
    for (; lanes != 0; lanes &= lanes - 1) {
      int lane = Long.numberOfTrailingZeros(lanes);
      long address = addresses.of(wave, lane);
      Allocation holder = addresses.holder(wave, address);
      if (holder != null && (address & 3) == 0) {
        updateLane(wave, lane, holder, address - holder.address());
      }
    }
  }

  private void updateLane(Wave wave, int lane, Allocation memory, long offset) {
    int dwords = store.store().addresses().bytes() / 4;
    Allocation shadow = memory.shadowUnlessDefined();
    long before = shadow == null ? 0 : valueAt(shadow, offset, dwords);
    if (before == 0 && (store.spoilt(wave) >> lane & 1) == 0) {
      return;
    }
    int[] shadows = store.store().data();
    long[] values = {
      valueAt(memory, offset, dwords),
      operand(wave, lane, data, 0, dwords),
      operand(wave, lane, data, 1, dwords),
      0
    };
    long[] undefined = {
      before, operand(wave, lane, shadows, 0, dwords), operand(wave, lane, shadows, 1, dwords), 0
    };
    long after =
        new Probes.Inputs(values, undefined, dwords == 2)
            .undefinedBitsOf((old, first, second, _) -> update.apply(old, first, second));
    for (int dword = 0; dword < dwords; dword++) {
      store.write(
          wave,
          lane,
          memory,
          offset + 4L * dword * memory.stride(),
          (int) (after >> (32 * dword)),
          null);
      if (results.length > 0) {
        wave.frame()[results[dword] + lane] = (int) (before >> (32 * dword));
      }
    }
  }

  private static long valueAt(Allocation memory, long offset, int dwords) {
    int index = (int) (offset >> 2);
    int low = memory.words()[index];
    return dwords == 1
        ? low
        : (long) memory.words()[index + memory.stride()] << 32 | Integer.toUnsignedLong(low);
  }

  private static long operand(Wave wave, int lane, int[] places, int which, int dwords) {
    if (places.length < (which + 1) * dwords) {
      return 0;
    }
    return dwords == 1
        ? wave.frame()[places[which] + lane]
        : wave.pair(places[2 * which] + lane, places[2 * which + 1] + lane);
  }
}
