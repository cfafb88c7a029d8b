package org.wavemu.emulator.meaning.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The vector loops must give what the plain ones do. */
class RowLoopsTest {
  private final RowLoops vectors = RowLoops.fastest();
  private final Random random = new Random(7);

  @BeforeEach
  void needsVectors() {
    assumeTrue(vectors instanceof VectorRowLoops, "the host has no wide vectors");
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"F64", "I32"})
  void unpackAlike(Element type) {
    var operand = new Packed(type, type.bits(), 32, new int[] {0, 64, 32});
    for (int round = 0; round < 20; round++) {
      // Rows with no infinity or NaN take another path.
      int mask = round % 2 == 0 ? -1 : 0xbfbfbfbf;
      int[] frame = random.ints(96).map(word -> word & mask).toArray();
      var expected = new float[operand.slots()];
      var actual = new float[expected.length];

      RowLoops.PLAIN.unpack(operand, frame, expected);
      vectors.unpack(operand, frame, actual);

      assertThat(actual).isEqualTo(expected);
    }
  }

  @Test
  void multiplyAndStoreAlike() {
    var space = new Workspace();
    for (int slot = 0; slot < space.a.length; slot++) {
      space.a[slot] = slot == 5 ? Float.NaN : (float) random.nextGaussian();
      space.b[slot] = slot == 9 ? Float.POSITIVE_INFINITY : (float) random.nextGaussian();
    }

    assertThat(product(vectors, space)).isEqualTo(product(RowLoops.PLAIN, space));
  }

  private static int[] product(RowLoops loops, Workspace space) {
    var sums = new float[256];
    loops.multiplyAdd(Layouts.replicated(64), 0, 16, space, sums);
    var frame = new int[256];
    loops.store(sums, 64, frame, new int[] {192, 128, 64, 0});
    return frame;
  }
}
