package org.wavemu.emulator.meaning.matrix;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHL;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.jspecify.annotations.Nullable;
import org.wavemu.memory.number.SmallFloat;

/** The inner loops in vectors of eight lanes. Their results are those of the plain loops. */
final class VectorRowLoops extends RowLoops {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_256;
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_256;
  static final int WIDTH = 8;

  /** The inner loops take this many lanes, a constant, so that the JIT unrolls them whole. */
  private static final int SPAN = 32;

  private final @Nullable Widening[] widenings =
      Arrays.stream(Element.values()).map(Widening::of).toArray(Widening[]::new);

  /** The floats from this one on are successive whole numbers, and so are those just below it. */
  private static final float WHOLE_NUMBERS = 0x1.8p23f;

  /**
   * How the finite numbers of a signed format become floats: with its exponent field at the low end
   * of a float's, a code is a float that is too small by a constant factor.
   *
   * @param down how far a code at the top of a word moves for that
   * @param largest the largest finite code, at the top of a word
   */
  private record Widening(int down, float factor, int largest, boolean hasMinusZero) {
    static @Nullable Widening of(Element type) {
      SmallFloat format = type.format();
      if (format == null || format.decode(format.encode(-1)) > 0 || 32 % type.bits() != 0) {
        return null;
      }
      int fractionBits = Integer.numberOfTrailingZeros(format.encode(2) - format.encode(1));
      return new Widening(
          9 - type.bits() + fractionBits,
          1 / Float.intBitsToFloat(format.encode(1) << (23 - fractionBits)),
          format.encode(format.max()) << (32 - type.bits()),
          !Float.isNaN(format.decode(1 << (type.bits() - 1))));
    }
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // A table by ordinal is the quickest map.
  void unpack(Packed operand, int[] frame, float[] values) {
    Widening widening = widenings[operand.type().ordinal()];
    if (operand.type() == Element.F32) {
      copy(operand, frame, values);
    } else if (operand.type().format() == null) {
      convert(operand, frame, values);
    } else if (widening == null || !widen(operand, widening, frame, values)) {
      super.unpack(operand, frame, values);
    }
  }

  private static void copy(Packed operand, int[] frame, float[] values) {
    for (int slot = 0, end = operand.slots(); slot < end; slot += SPAN) {
      int place = operand.placeOf(slot);
      for (int lane = 0; lane < SPAN; lane += WIDTH) {
        IntVector.fromArray(INTS, frame, place + lane)
            .reinterpretAsFloats()
            .intoArray(values, slot + lane);
      }
    }
  }

  private static void convert(Packed operand, int[] frame, float[] values) {
    int spare = 32 - operand.type().bits();
    int kept = operand.type().isSignedInteger() ? -1 : -1 >>> spare;
    for (int slot = 0, end = operand.slots(); slot < end; slot += SPAN) {
      int place = operand.placeOf(slot);
      int up = spare - (operand.bitOf(slot) & 31);
      for (int lane = 0; lane < SPAN; lane += WIDTH) {
        IntVector atTop = IntVector.fromArray(INTS, frame, place + lane).lanewise(LSHL, up);
        IntVector biased =
            atTop.lanewise(ASHR, spare).and(kept).add(Float.floatToRawIntBits(WHOLE_NUMBERS));
        biased.reinterpretAsFloats().sub(WHOLE_NUMBERS).intoArray(values, slot + lane);
      }
    }
  }

  /** Unpacks small floats, and tells whether it was right to: whether they were all finite. */
  private static boolean widen(Packed operand, Widening how, int[] frame, float[] values) {
    int spare = 32 - operand.type().bits();
    int signAndBelow = Integer.MIN_VALUE | Integer.MAX_VALUE >> how.down;
    IntVector largest = IntVector.zero(INTS);
    IntVector least = largest;
    for (int slot = 0, end = operand.slots(); slot < end; slot += SPAN) {
      int place = operand.placeOf(slot);
      int up = spare - (operand.bitOf(slot) & 31);
      for (int lane = 0; lane < SPAN; lane += WIDTH) {
        IntVector atTop =
            IntVector.fromArray(INTS, frame, place + lane).lanewise(LSHL, up).and(-1 << spare);
        largest = largest.max(atTop.and(Integer.MAX_VALUE));
        least = least.min(atTop);
        FloatVector small = atTop.lanewise(ASHR, how.down).and(signAndBelow).reinterpretAsFloats();
        small.mul(how.factor).intoArray(values, slot + lane);
      }
    }
    return !largest.compare(VectorOperators.GT, how.largest).anyTrue()
        && (how.hasMinusZero || !least.eq(Integer.MIN_VALUE).anyTrue());
  }

  @Override
  void multiplyAdd(Placement placement, int from, int to, Workspace space, float[] sums) {
    if (placement.columns() % (2 * WIDTH) != 0) {
      super.multiplyAdd(placement, from, to, space, sums);
      return;
    }
    for (int row = 0; row < placement.rows(); row += 4) {
      for (int column = 0; column < placement.columns(); column += 2 * WIDTH) {
        multiplyAddTile(placement, row, column, from, to, space, sums);
      }
    }
  }

  /** Four rows of sixteen sums, which stay in the host's registers. */
  private static void multiplyAddTile(
      Placement placement, int row, int column, int from, int to, Workspace space, float[] sums) {
    int[] aRows = placement.aRows();
    int[] aDepth = placement.aDepth();
    int[] bRows = placement.bRowsFor(row, column);
    int[] dRows = placement.dRows();
    float[] a = space.a;
    FloatVector left0 = load(sums, dRows[row] + column);
    FloatVector left1 = load(sums, dRows[row + 1] + column);
    FloatVector left2 = load(sums, dRows[row + 2] + column);
    FloatVector left3 = load(sums, dRows[row + 3] + column);
    FloatVector right0 = load(sums, dRows[row] + column + WIDTH);
    FloatVector right1 = load(sums, dRows[row + 1] + column + WIDTH);
    FloatVector right2 = load(sums, dRows[row + 2] + column + WIDTH);
    FloatVector right3 = load(sums, dRows[row + 3] + column + WIDTH);
    for (int k = from; k < to; k++) {
      FloatVector left = load(space.b, bRows[k] + column);
      FloatVector right = load(space.b, bRows[k] + column + WIDTH);
      FloatVector factor = FloatVector.broadcast(FLOATS, a[aRows[row] + aDepth[k]]);
      left0 = factor.fma(left, left0);
      right0 = factor.fma(right, right0);
      factor = FloatVector.broadcast(FLOATS, a[aRows[row + 1] + aDepth[k]]);
      left1 = factor.fma(left, left1);
      right1 = factor.fma(right, right1);
      factor = FloatVector.broadcast(FLOATS, a[aRows[row + 2] + aDepth[k]]);
      left2 = factor.fma(left, left2);
      right2 = factor.fma(right, right2);
      factor = FloatVector.broadcast(FLOATS, a[aRows[row + 3] + aDepth[k]]);
      left3 = factor.fma(left, left3);
      right3 = factor.fma(right, right3);
    }
    left0.intoArray(sums, dRows[row] + column);
    left1.intoArray(sums, dRows[row + 1] + column);
    left2.intoArray(sums, dRows[row + 2] + column);
    left3.intoArray(sums, dRows[row + 3] + column);
    right0.intoArray(sums, dRows[row] + column + WIDTH);
    right1.intoArray(sums, dRows[row + 1] + column + WIDTH);
    right2.intoArray(sums, dRows[row + 2] + column + WIDTH);
    right3.intoArray(sums, dRows[row + 3] + column + WIDTH);
  }

  private static FloatVector load(float[] values, int slot) {
    return FloatVector.fromArray(FLOATS, values, slot);
  }

  @Override
  void store(float[] values, int lanes, int[] frame, int[] places) {
    for (int slot = 0, register = 0; register < places.length; register++) {
      for (int place = places[register];
          place < places[register] + lanes;
          place += SPAN, slot += SPAN) {
        for (int lane = 0; lane < SPAN; lane += WIDTH) {
          IntVector bits = load(values, slot + lane).reinterpretAsInts();
          var isNaN = bits.and(Integer.MAX_VALUE).compare(VectorOperators.GT, 0x7f800000);
          bits.blend(Element.NAN, isNaN).intoArray(frame, place + lane);
        }
      }
    }
  }
}
