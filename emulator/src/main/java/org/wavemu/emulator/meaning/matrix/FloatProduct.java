package org.wavemu.emulator.meaning.matrix;

import java.util.Arrays;
import java.util.List;
import org.wavemu.emulator.meaning.matrix.Product.Scales;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/**
 * A product that is summed in floats: for each result, fused multiply-adds onto C in the order of
 * k. Integer products are among them, as their sums stay below 2^24, where floats are exact.
 */
@SuppressWarnings("ArrayRecordComponent") // Steps are records for the JIT, and never compared.
record FloatProduct(Product product, List<Packed> operands, int[] results) implements Step {
  @Override
  public void run(Wave wave) {
    int[] frame = wave.frame();
    Workspace space = wave.group().state(Workspace.OF_GROUP);
    RowLoops loops = RowLoops.next();
    loops.unpack(operands.get(0), frame, space.a);
    loops.unpack(operands.get(1), frame, space.b);
    if (product.result() == Element.I32) {
      Arrays.fill(space.d, 0, slots(), 0);
    } else {
      loops.unpack(operands.get(2), frame, space.d);
    }
    Scales scales = product.scales();
    if (product.sparse()) {
      addSparse(frame, space);
    } else if (scales != null) {
      addScaled(scales, loops, frame, space);
    } else {
      loops.multiplyAdd(
          product.placement(), 0, product.placement().aDepth().length, space, space.d);
    }
    if (product.result() == Element.I32) {
      storeIntegers(frame, space.d);
    } else if (product.result() == Element.F32 && !product.saturate()) {
      loops.store(space.d, product.placement().lanes(), frame, results);
    } else {
      storeRounded(frame, space);
    }
  }

  private void addSparse(int[] frame, Workspace space) {
    Placement placement = product.placement();
    int[] aDepth = placement.aDepth();
    for (int row = 0; row < placement.rows(); row++) {
      for (int k = 0; k < aDepth.length; k += 2) {
        int pair =
            operands.get(3).bitsAt(frame, product.indexSlot(placement.aRows()[row] + aDepth[k]));
        space.chosenRows[k] = placement.bRows()[0][2 * k + (pair & 3)];
        space.chosenRows[k + 1] = placement.bRows()[0][2 * k + (pair >> 2)];
      }
      for (int column = 0; column < placement.columns(); column += RowLoops.COLUMNS) {
        RowLoops.multiplyAddFour(
            placement, row, column, space.chosenRows, 0, aDepth.length, space, space.d);
      }
    }
  }

  /** Scales each block's sum in doubles, since two scales may be out of range and cancel. */
  private void addScaled(Scales scales, RowLoops loops, int[] frame, Workspace space) {
    Placement placement = product.placement();
    loops.unpack(operands.get(3), frame, space.aScales);
    loops.unpack(operands.get(4), frame, space.bScales);
    for (int k = 0; k < placement.aDepth().length; k += scales.block()) {
      Arrays.fill(space.unscaled, 0, slots(), 0);
      loops.multiplyAdd(placement, k, k + scales.block(), space, space.unscaled);
      int offset = scales.step() * (k / scales.block());
      for (int row = 0; row < placement.rows(); row++) {
        double ofRow = space.aScales[scales.firstOfA() + offset + row];
        for (int column = 0; column < placement.columns(); column++) {
          int slot = placement.dRows()[row] + column;
          double scale = ofRow * space.bScales[scales.firstOfB() + offset + column];
          space.d[slot] = (float) (space.d[slot] + scale * space.unscaled[slot]);
        }
      }
    }
  }

  private void storeIntegers(int[] frame, float[] sums) {
    int lanes = product.placement().lanes();
    int[] addends = operands.get(2).places();
    for (int register = 0; register < results.length; register++) {
      for (int lane = 0; lane < lanes; lane++) {
        long sum = frame[addends[register] + lane] + (long) sums[register * lanes + lane];
        frame[results[register] + lane] =
            product.saturate() ? Math.clamp(sum, Integer.MIN_VALUE, Integer.MAX_VALUE) : (int) sum;
      }
    }
  }

  private void storeRounded(int[] frame, Workspace space) {
    Placement placement = product.placement();
    for (int row = 0; row < placement.rows(); row++) {
      for (int column = 0; column < placement.columns(); column++) {
        int slot = placement.dRows()[row] + column;
        float sum = space.d[slot];
        if (product.saturate() && Float.isInfinite(sum) && overflowed(frame, space, row, column)) {
          sum = Math.copySign(Float.MAX_VALUE, sum);
        }
        frame[results[slot / placement.lanes()] + slot % placement.lanes()] =
            product.result().encode(sum, product.saturate());
      }
    }
  }

  /** Whether an infinite result was made of finite numbers. */
  private boolean overflowed(int[] frame, Workspace space, int row, int column) {
    Placement placement = product.placement();
    Packed c = operands.get(2);
    boolean finite =
        Float.isFinite(c.type().decode(c.bitsAt(frame, placement.dRows()[row] + column)));
    for (int slot : placement.aDepth()) {
      finite &= Float.isFinite(space.a[placement.aRows()[row] + slot]);
    }
    for (int slot : placement.bRowsFor(row, column)) {
      finite &= Float.isFinite(space.b[slot + column]);
    }
    return finite;
  }

  private int slots() {
    return results.length * product.placement().lanes();
  }
}
