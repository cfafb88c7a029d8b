package org.wavemu.emulator.meaning.matrix;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/**
 * Where a product's elements are in the registers. An operand is a row of lanes for each of a
 * lane's elements, and element {@code e} of lane {@code l} has the slot {@code e * lanes + l}.
 *
 * <p>The rows of D are numbered through all blocks, and the rows of a block share their B. In every
 * layout, the columns of a row of D are in successive lanes.
 *
 * @param aRows with {@code aDepth}: element k of a row of A is at {@code aRows[row] + aDepth[k]}
 * @param bRows for each strip of each block, the slot of each row of B
 * @param dRows the slot of each row of C and D
 */
@SuppressWarnings("ArrayRecordComponent") // Tables for the inner loops, never compared.
record Placement(
    int lanes,
    int rowsPerBlock,
    int columns,
    int[] aRows,
    int[] aDepth,
    int[][] bRows,
    int[] dRows) {
  /** How many columns of B are sure to be in successive lanes. */
  static final int STRIP = 16;

  int rows() {
    return dRows.length;
  }

  /** Element k of B for a result is at this table's entry k, plus the column. */
  int[] bRowsFor(int row, int column) {
    return bRows[row / rowsPerBlock * Math.ceilDiv(columns, STRIP) + column / STRIP];
  }

  static int[] table(int length, IntUnaryOperator entry) {
    var table = new int[length];
    Arrays.setAll(table, entry);
    return table;
  }

  static int[][] tables(int count, int length, IntBinaryOperator entry) {
    var tables = new int[count][];
    Arrays.setAll(tables, outer -> table(length, inner -> entry.applyAsInt(outer, inner)));
    return tables;
  }

  /**
   * The slot of an element of a sequence that is dealt out to the parts of a wave in turn, each
   * part getting a run of elements at a time.
   */
  static int dealt(int index, int run, int partLanes, int lanes) {
    int parts = lanes / partLanes;
    int element = index / (run * parts) * run + index % run;
    return element * lanes + index / run % parts * partLanes;
  }
}
