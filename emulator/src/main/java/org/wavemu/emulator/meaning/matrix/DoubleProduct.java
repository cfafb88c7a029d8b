package org.wavemu.emulator.meaning.matrix;

import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/** A product of doubles: for each result, fused multiply-adds onto C in the order of k. */
@SuppressWarnings("ArrayRecordComponent") // Steps are records for the JIT, and never compared.
record DoubleProduct(Placement placement, Packed a, Packed b, Packed c, int[] results)
    implements Step {
  private static final long NAN = 0xfff8000000000000L;

  @Override
  public void run(Wave wave) {
    int[] frame = wave.frame();
    for (int row = 0; row < placement.rows(); row++) {
      int[] bRows = placement.bRowsFor(row, 0);
      for (int column = 0; column < placement.columns(); column++) {
        int slot = placement.dRows()[row] + column;
        double sum = c.doubleAt(frame, slot);
        for (int k = 0; k < bRows.length; k++) {
          double factor = a.doubleAt(frame, placement.aRows()[row] + placement.aDepth()[k]);
          sum = Math.fma(factor, b.doubleAt(frame, bRows[k] + column), sum);
        }
        long bits = Double.isNaN(sum) ? NAN : Double.doubleToRawLongBits(sum);
        int register = slot / placement.lanes() * 2;
        int lane = slot % placement.lanes();
        frame[results[register] + lane] = (int) bits;
        frame[results[register + 1] + lane] = (int) (bits >> 32);
      }
    }
  }
}
