package org.wavemu.emulator.meaning.matrix;

import org.wavemu.emulator.compile.HostVectors;

/** The inner loops of a product in floats, in plain Java. */
sealed class RowLoops permits VectorRowLoops {
  static final RowLoops PLAIN = new RowLoops();
  static final int COLUMNS = 4;

  /** Vector code is slow to load and to warm up, so a short run never sees it. */
  private static final int PRODUCTS_BEFORE_VECTORS = 4000;

  // Threads may race on these, since either kind of loops gives the same results.
  private static int products;
  private static RowLoops chosen = PLAIN;

  /** The loops to use for the next product. */
  static RowLoops next() {
    if (products < PRODUCTS_BEFORE_VECTORS && ++products >= PRODUCTS_BEFORE_VECTORS) {
      chosen = fastest();
    }
    return chosen;
  }

  static RowLoops fastest() {
    return HostVectors.LANES >= VectorRowLoops.WIDTH ? new VectorRowLoops() : PLAIN;
  }

  /** Puts the value of each element of an operand in its slot. */
  void unpack(Packed operand, int[] frame, float[] values) {
    for (int slot = 0, end = operand.slots(); slot < end; slot++) {
      values[slot] = operand.type().decode(operand.bitsAt(frame, slot));
    }
  }

  /** Adds to each sum its products for k from {@code from} up to {@code to}. */
  void multiplyAdd(Placement placement, int from, int to, Workspace space, float[] sums) {
    for (int row = 0; row < placement.rows(); row++) {
      for (int column = 0; column < placement.columns(); column += COLUMNS) {
        multiplyAddFour(
            placement, row, column, placement.bRowsFor(row, column), from, to, space, sums);
      }
    }
  }

  /** The same for four sums of a row, which keep the host's multipliers busy. */
  static void multiplyAddFour(
      Placement placement,
      int row,
      int column,
      int[] bRows,
      int from,
      int to,
      Workspace space,
      float[] sums) {
    int slot = placement.dRows()[row] + column;
    float sum0 = sums[slot];
    float sum1 = sums[slot + 1];
    float sum2 = sums[slot + 2];
    float sum3 = sums[slot + 3];
    for (int k = from; k < to; k++) {
      float factor = space.a[placement.aRows()[row] + placement.aDepth()[k]];
      int other = bRows[k] + column;
      sum0 = Math.fma(factor, space.b[other], sum0);
      sum1 = Math.fma(factor, space.b[other + 1], sum1);
      sum2 = Math.fma(factor, space.b[other + 2], sum2);
      sum3 = Math.fma(factor, space.b[other + 3], sum3);
    }
    sums[slot] = sum0;
    sums[slot + 1] = sum1;
    sums[slot + 2] = sum2;
    sums[slot + 3] = sum3;
  }

  /** Writes single-precision results to their rows of the frame. */
  void store(float[] values, int lanes, int[] frame, int[] places) {
    for (int register = 0; register < places.length; register++) {
      for (int lane = 0; lane < lanes; lane++) {
        frame[places[register] + lane] = Element.F32.encode(values[register * lanes + lane], false);
      }
    }
  }
}
