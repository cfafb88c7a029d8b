package org.wavemu.emulator.access;

import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.Allocation;

/** A {@link Store} of whole dwords in compiled code, where the JIT folds what its fields decide. */
record VectorStore(Addresses addresses, Rows rows, Store general) implements Transfer {
  @Override
  public void run(Wave wave) {
    Allocation to = addresses.holderOfAll(wave);
    if (to == null) {
      general.run(wave);
    } else {
      inBulk(wave, to);
    }
  }

  @Override
  public void inBulk(Wave wave, Allocation to) {
    int[] frame = wave.frame();
    int shape = frame[addresses.survey() + Survey.SHAPE];
    // In a run, the further dwords of neighbouring lanes overlap, unless they are interleaved.
    boolean apart =
        rows.count() == 1
            ? shape == Survey.ROW || shape == Survey.RUNS
            : shape == Survey.ROW && to.stride() > 1;
    if (!apart || Long.bitCount(addresses.lanes(wave)) < addresses.count()) {
      general.inBulk(wave, to);
      return;
    }
    int base =
        (int) (addresses.startIn(wave, to) >> 2) - (frame[addresses.survey() + Survey.LOWEST] >> 2);
    dword(frame, to.words(), base, rows.first());
    if (rows.count() > 1) {
      dword(frame, to.words(), base + to.stride(), rows.second());
    }
    if (rows.count() > 2) {
      dword(frame, to.words(), base + 2 * to.stride(), rows.third());
    }
    if (rows.count() > 3) {
      dword(frame, to.words(), base + 3 * to.stride(), rows.fourth());
    }
  }

  private void dword(int[] frame, int[] words, int base, int row) {
    VectorMoves.storeRuns(words, base, frame, addresses.offsets(), row);
    if (addresses.count() == 64) {
      VectorMoves.storeRuns(words, base, frame, addresses.offsets() + 32, row + 32);
    }
  }
}
