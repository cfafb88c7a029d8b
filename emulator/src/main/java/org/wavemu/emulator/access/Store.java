package org.wavemu.emulator.access;

import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.Allocation;
import org.wavemu.memory.Words;

/**
 * Writes each lane's data, from one place for each dword. Of two lanes, the higher wins. Unless all
 * lanes are aligned and in one allocation, it goes lane by lane.
 */
@SuppressWarnings("ArrayRecordComponent") // Steps are records for the JIT, and never compared.
public record Store(Addresses addresses, int[] data) implements Transfer {
  @Override
  public Transfer withVectors() {
    boolean dwords = addresses.bytes() >= 4 && addresses.survey() != Addresses.ABSENT;
    return dwords ? new VectorStore(addresses, Rows.of(data), this) : this;
  }

  @Override
  public void run(Wave wave) {
    Allocation whole = addresses.holderOfAll(wave);
    if (whole != null) {
      inBulk(wave, whole);
      return;
    }
    for (long lanes = addresses.lanes(wave); lanes != 0; lanes &= lanes - 1) {
      write(wave, Long.numberOfTrailingZeros(lanes));
    }
  }

  @Override
  public void inBulk(Wave wave, Allocation to) {
    int[] frame = wave.frame();
    int[] words = to.words();
    long lanes = addresses.lanes(wave);
    int offsets = addresses.offsets();
    int lowest = frame[addresses.survey() + Survey.LOWEST];
    long start = addresses.startIn(wave, to);
    int index = (int) (start >> 2);
    if (addresses.bytes() < 4) {
      LaneMoves.storeParts(lanes, frame, offsets, lowest, words, start, addresses.bytes(), data[0]);
    } else if (data.length == 1) {
      LaneMoves.store(lanes, frame, offsets, lowest, words, index, data[0]);
    } else {
      LaneMoves.store(lanes, frame, offsets, lowest, words, index, to.stride(), data);
    }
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
