package org.wavemu.memory.number;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SmallFloatTest {
  /** From the RDNA4 and CDNA5 manuals' tables, and the OCP microscaling formats. */
  @ParameterizedTest
  @CsvSource({
    "F16, 65504, 0x1p-24, 0x7c00",
    "BF16, 0x1.fep127, 0x1p-133, 0x7f80",
    "E4M3, 448, 0x1p-9, 0x7f",
    "E5M2, 57344, 0x1p-16, 0x7c",
    "E4M3_FNUZ, 240, 0x1p-10, 0x80",
    "E5M2_FNUZ, 57344, 0x1p-17, 0x80",
    "E5M3, 114688, 0x1p-17, 0xff",
    "E2M3, 7.5, 0.125, 0x1f",
    "E3M2, 28, 0.0625, 0x1f",
    "E2M1, 6, 0.5, 0x7",
    "E8M0, 0x1p127, 0x1p-126, 0xff"
  })
  void rangeAndOverflow(SmallFloat format, double max, double codeOne, int overflow) {
    assertThat((double) format.max()).isEqualTo(max);
    assertThat((double) format.decode(1)).isEqualTo(codeOne);
    assertThat(format.encode(max * 2)).isEqualTo(overflow);
    assertThat(format.encode(Double.MAX_VALUE)).isEqualTo(overflow);
    assertThat(format.encode(Double.POSITIVE_INFINITY, Rounding.UP, true)).isEqualTo(overflow);
    assertThat(format.encode(max * 2, Rounding.NEAREST_EVEN, true))
        .isEqualTo(format.encode(max * 2, Rounding.TOWARD_ZERO, false))
        .isEqualTo(format.encode(max));
  }

  @Test
  void halvesAgreeWithTheJdk() {
    assertThat(IntStream.range(0, 1 << 16))
        .allMatch(h ->
            Float.compare(SmallFloat.F16.decode(h), Float.float16ToFloat(h.shortValue())) == 0);
    assertThat(new Random(1).ints(100_000).mapToObj(Float::intBitsToFloat))
        .allMatch(f -> f.isNaN() || (short) SmallFloat.F16.encode(f) == Float.floatToFloat16(f));
  }

  @ParameterizedTest
  @EnumSource
  void numbersBetweenNeighboursGoWhereTheRoundingSays(SmallFloat format) {
    for (int code = 0; format.decode(code) < format.max(); code++) {
      double low = format.decode(code);
      double middle = (low + format.decode(code + 1)) / 2;
      int[] actual = {
        format.encode(low, Rounding.UP, false),
        format.encode(Math.nextDown(middle)),
        format.encode(Math.nextUp(middle)),
        format.encode(middle, Rounding.DOWN, false),
        format.encode(Math.nextUp(low), Rounding.UP, false),
        format.encodeStochastic(middle, 0x7fffffff, false),
        format.encodeStochastic(middle, 0x80000000, false)
      };
      assertThat(actual)
          .isEqualTo(new int[] {code, code, code + 1, code, code + 1, code, code + 1});
    }
  }

  @Test
  void signsTiesAndNans() {
    assertThat(SmallFloat.E2M1.encode(2.5)).isEqualTo(0b0100);
    assertThat(SmallFloat.E2M1.encode(-3.5)).isEqualTo(0b1110);
    assertThat(SmallFloat.E2M1.encode(-2.1, Rounding.DOWN, false)).isEqualTo(0b1101);
    assertThat(SmallFloat.E4M3.encode(-1e-9)).isEqualTo(0x80);
    assertThat(SmallFloat.E4M3_FNUZ.encode(-1e-9)).isZero();
    assertThat(SmallFloat.E4M3_FNUZ.decode(0x80)).isNaN();
    assertThat(SmallFloat.BF16.encode(Float.intBitsToFloat(0xffc30000))).isEqualTo(0xffc3);
    assertThat(SmallFloat.E8M0.decode(0)).isEqualTo(0x1p-127f);
  }
}
