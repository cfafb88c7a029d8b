package org.wavemu.emulator.meaning.matrix;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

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

  private final @Nullable Widening[] widenings =
      Arrays.stream(Element.values()).map(Widening::of).toArray(Widening[]::new);

  /**
   * How the finite numbers of a signed format become floats.
   *
   * @param firstNormal the code of the smallest normal number
   * @param rebias what turns a normal number's exponent into a float's
   * @param unit the value of the code 1
   */
  private record Widening(
      int fractionBits,
      int firstNormal,
      int largest,
      int rebias,
      float unit,
      boolean hasMinusZero) {
    static @Nullable Widening of(Element type) {
      SmallFloat format = type.format();
      if (format == null || format.decode(format.encode(-1)) > 0 || 32 % type.bits() != 0) {
        return null;
      }
      int firstNormal = format.encode(2) - format.encode(1);
      int fractionBits = Integer.numberOfTrailingZeros(firstNormal);
      int rebias = Float.floatToRawIntBits(1) - (format.encode(1) << (23 - fractionBits));
      return new Widening(
          fractionBits,
          firstNormal,
          format.encode(format.max()),
          rebias,
          format.decode(1),
          !Float.isNaN(format.decode(1 << (type.bits() - 1))));
    }
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // A table by ordinal is the quickest map.
  void unpack(Packed operand, int[] frame, float[] values) {
    Element type = operand.type();
    Widening widening = widenings[type.ordinal()];
    int lanes = operand.lanes();
    for (int element = 0, count = operand.elements(); element < count; element++) {
      int bit = element * operand.stride();
      int place = operand.places()[bit >> 5];
      int up = 32 - type.bits() - (bit & 31);
      if (type == Element.F32 || type == Element.BF16) {
        moveUp(frame, place, up, -1 << (32 - type.bits()), values, element * lanes, lanes);
      } else if (type.format() == null) {
        convert(frame, place, up, type, values, element * lanes, lanes);
      } else if (widening == null
          || !widen(frame, place, up, type.bits(), widening, values, element * lanes, lanes)) {
        unpackRow(operand, element, frame, values);
      }
    }
  }

  private static void moveUp(
      int[] frame, int place, int up, int kept, float[] values, int first, int lanes) {
    for (int lane = 0; lane < lanes; lane += WIDTH) {
      IntVector atTop = IntVector.fromArray(INTS, frame, place + lane).lanewise(LSHL, up);
      atTop.and(kept).reinterpretAsFloats().intoArray(values, first + lane);
    }
  }

  private static void convert(
      int[] frame, int place, int up, Element type, float[] values, int first, int lanes) {
    int down = 32 - type.bits();
    int kept = type.isSignedInteger() ? -1 : -1 >>> down;
    for (int lane = 0; lane < lanes; lane += WIDTH) {
      IntVector atTop = IntVector.fromArray(INTS, frame, place + lane).lanewise(LSHL, up);
      toFloats(atTop.lanewise(ASHR, down).and(kept)).intoArray(values, first + lane);
    }
  }

  /** Unpacks a row of small floats, unless it holds an infinity or a NaN. */
  private static boolean widen(
      int[] frame,
      int place,
      int up,
      int bits,
      Widening how,
      float[] values,
      int first,
      int lanes) {
    // Some formats have a NaN in the place of minus zero. No code at the top of a word is 1.
    int oddNaN = how.hasMinusZero ? 1 : Integer.MIN_VALUE;
    for (int lane = 0; lane < lanes; lane += WIDTH) {
      IntVector atTop = IntVector.fromArray(INTS, frame, place + lane).lanewise(LSHL, up);
      IntVector sign = atTop.and(Integer.MIN_VALUE);
      IntVector magnitude = atTop.and(Integer.MAX_VALUE).lanewise(LSHR, 32 - bits);
      if (magnitude
          .compare(VectorOperators.GT, how.largest)
          .or(atTop.and(-1 << (32 - bits)).eq(oddNaN))
          .anyTrue()) {
        return false;
      }
      IntVector normal = magnitude.lanewise(LSHL, 23 - how.fractionBits).add(how.rebias);
      IntVector denormal = toFloats(magnitude).mul(how.unit).reinterpretAsInts();
      IntVector value = normal.blend(denormal, magnitude.lt(how.firstNormal)).or(sign);
      value.reinterpretAsFloats().intoArray(values, first + lane);
    }
    return true;
  }

  private static FloatVector toFloats(IntVector integers) {
    return (FloatVector) integers.convert(I2F, 0);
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
    for (int register = 0; register < places.length; register++) {
      for (int lane = 0; lane < lanes; lane += WIDTH) {
        IntVector bits = load(values, register * lanes + lane).reinterpretAsInts();
        var isNaN = bits.and(Integer.MAX_VALUE).compare(VectorOperators.GT, 0x7f800000);
        bits.blend(Element.NAN, isNaN).intoArray(frame, places[register] + lane);
      }
    }
  }
}
