package org.wavemu.emulator.access;

import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.Allocation;

/** A {@link Load} in compiled code, where the JIT folds all that its fields decide. */
record VectorLoad(Addresses addresses, Rows rows, Load general) implements Transfer {
  @Override
  public void run(Wave wave) {
    Allocation from = addresses.holderOfAll(wave);
    if (from == null) {
      general.run(wave);
    } else {
      inBulk(wave, from);
    }
  }

  @Override
  public void inBulk(Wave wave, Allocation from) {
    long start = addresses.startIn(wave, from);
    long step = addresses.lds() ? 4 : 4L * from.stride();
    dword(wave.frame(), from.words(), start, rows.first());
    if (rows.count() > 1) {
      dword(wave.frame(), from.words(), start + step, rows.second());
    }
    if (rows.count() > 2) {
      dword(wave.frame(), from.words(), start + 2 * step, rows.third());
    }
    if (rows.count() > 3) {
      dword(wave.frame(), from.words(), start + 3 * step, rows.fourth());
    }
  }

  private void dword(int[] frame, int[] words, long start, int row) {
    half(frame, words, start, addresses.offsets(), row);
    if (addresses.count() == 64) {
      half(frame, words, start, addresses.offsets() + 32, row + 32);
    }
  }

  private void half(int[] frame, int[] words, long start, int offsets, int row) {
    int shape = addresses.bytes() < 4 ? Survey.SCATTERED : frame[addresses.survey() + Survey.SHAPE];
    int base = (int) (start >> 2) - (frame[addresses.survey() + Survey.LOWEST] >> 2);
    if (shape == Survey.ROW) {
      VectorMoves.loadRow(words, base + (frame[offsets] >> 2), frame, row);
    } else if (shape == Survey.RUNS) {
      VectorMoves.loadRuns(words, base, frame, offsets, row);
    } else if (shape == Survey.REPEATS) {
      VectorMoves.loadRepeats(words, base, frame, offsets, row);
    } else {
      int kept = addresses.bytes() < 4 ? (1 << (8 * addresses.bytes())) - 1 : -1;
      VectorMoves.gather(words, start, frame, offsets, row, addresses.survey(), kept);
    }
  }
}
