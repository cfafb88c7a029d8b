package org.wavemu.emulator.meaning.matrix;

import java.util.Arrays;
import java.util.List;
import org.wavemu.emulator.meaning.matrix.Product.Scales;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/**
 * The shadow of a product, from those of its operands. A result is undefined if its element of C
 * is, or anything in its row of A or its column of B.
 */
@SuppressWarnings("ArrayRecordComponent") // Steps are records for the JIT, and never compared.
record UndefinedLines(Product product, List<Packed> operands, int[] results) implements Step {
  @Override
  public void run(Wave wave) {
    int[] frame = wave.frame();
    Placement placement = product.placement();
    int lanes = placement.lanes();
    if (whollyDefined(frame)) {
      for (int place : results) {
        Arrays.fill(frame, place, place + lanes, 0);
      }
      return;
    }
    int words = product.result() == Element.F64 ? 2 : 1;
    long columns = 0;
    for (int row = 0; row < placement.rows(); row++) {
      if (row % placement.rowsPerBlock() == 0) {
        columns = undefinedColumns(frame, row);
      }
      long undefined = undefinedRow(frame, row) ? -1 : columns;
      for (int column = 0; column < placement.columns(); column++) {
        int slot = placement.dRows()[row] + column;
        boolean spoilt = (undefined >> column & 1) != 0 || operands.get(2).bitsAt(frame, slot) != 0;
        for (int word = 0; word < words; word++) {
          frame[results[slot / lanes * words + word] + slot % lanes] = spoilt ? -1 : 0;
        }
      }
    }
  }

  private boolean whollyDefined(int[] frame) {
    int any = 0;
    for (int i = 0; i < operands.size(); i++) {
      for (int place : operands.get(i).places()) {
        for (int lane = 0; lane < product.placement().lanes(); lane++) {
          any |= frame[place + lane];
        }
      }
    }
    return any == 0;
  }

  private boolean undefinedRow(int[] frame, int row) {
    Placement placement = product.placement();
    Scales scales = product.scales();
    int any =
        scales == null ? 0 : ofScales(frame, scales, operands.get(3), scales.firstOfA() + row);
    for (int depth : placement.aDepth()) {
      int slot = placement.aRows()[row] + depth;
      any |= operands.get(0).bitsAt(frame, slot);
      if (product.sparse()) {
        any |= operands.get(3).bitsAt(frame, product.indexSlot(slot));
      }
    }
    return any != 0;
  }

  private long undefinedColumns(int[] frame, int row) {
    Scales scales = product.scales();
    long columns = 0;
    for (int column = 0; column < product.placement().columns(); column++) {
      int any =
          scales == null ? 0 : ofScales(frame, scales, operands.get(4), scales.firstOfB() + column);
      for (int slot : product.placement().bRowsFor(row, column)) {
        any |= operands.get(1).bitsAt(frame, slot + column);
      }
      columns |= any == 0 ? 0 : 1L << column;
    }
    return columns;
  }

  private int ofScales(int[] frame, Scales scales, Packed shadows, int first) {
    int any = 0;
    for (int block = 0; block < product.placement().aDepth().length / scales.block(); block++) {
      any |= shadows.bitsAt(frame, first + block * scales.step());
    }
    return any;
  }
}
