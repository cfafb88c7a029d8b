package org.wavemu.emulator.meaning.matrix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.lanes.Effect;
import org.wavemu.emulator.wave.Step;

/**
 * D = A B + C, as an effect. Its inputs are the registers of its sources, in their order. C and D
 * have a word for each element, or two for a double.
 *
 * @param sources A, B and C; then the indices of a sparse A, or the scales of A and of B
 * @param indexKey how many elements of the indices come before the set that is used
 * @param saturate whether a result that overflows is the largest of its type
 */
record Product(
    Placement placement,
    List<Source> sources,
    Element result,
    boolean sparse,
    int indexKey,
    @Nullable Scales scales,
    boolean saturate)
    implements Effect {

  /** The type of an input, the bits from one element to the next, and its count of registers. */
  record Source(Element type, int stride, int registers) {}

  /**
   * Where the scales are. That of a row of A, or of a column of B, is at the slot {@code first +
   * line + step * (k / block)}.
   */
  record Scales(int block, int firstOfA, int firstOfB, int step) {}

  @Override
  public Step bind(int[] inputs, int[] results) {
    List<Packed> operands = operands(inputs);
    return result == Element.F64
        ? new DoubleProduct(placement, operands.get(0), operands.get(1), operands.get(2), results)
        : new FloatProduct(this, operands, results);
  }

  @Override
  public Effect onShadows() {
    return (inputs, results) -> new UndefinedLines(this, operands(inputs), results);
  }

  /**
   * The slot of the four bits that tell where this element of a sparse A and its neighbour belong.
   */
  int indexSlot(int slotOfA) {
    int lanes = placement.lanes();
    return (indexKey + slotOfA / lanes / 2) * lanes + slotOfA % lanes;
  }

  private List<Packed> operands(int[] inputs) {
    var operands = new ArrayList<Packed>();
    int next = 0;
    for (Source source : sources) {
      int[] places = Arrays.copyOfRange(inputs, next, next + source.registers());
      operands.add(new Packed(source.type(), source.stride(), placement.lanes(), places));
      next += places.length;
    }
    return operands;
  }
}
