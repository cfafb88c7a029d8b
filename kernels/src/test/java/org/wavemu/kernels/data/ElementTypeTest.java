package org.wavemu.kernels.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wavemu.decoder.InputException;

class ElementTypeTest {
  @ParameterizedTest
  @CsvSource({
    "I8,-1,ff,-1",
    "I8,255,ff,-1",
    "U16,7,7,7",
    "U64,-1,ffffffffffffffff,18446744073709551615",
    "F16,1,3c00,1.0",
    "BF16,-2,c000,-2.0",
    "F32,0.1,3dcccccd,0.1",
    "F64,1e300,7e37e43c8800759c,1.0e300",
    "E4M3,448,7e,448.0",
    "E5M2,1,3c,1.0",
    "E4M3FNUZ,1,40,1.0",
    "E5M2FNUZ,1,40,1.0",
    "F16,1e9,7c00,inf"
  })
  void encodesAndPrints(ElementType type, double value, String hex, String text) {
    assertThat(Long.toHexString(type.encode(value))).isEqualTo(hex);
    assertThat(type.format(Long.parseUnsignedLong(hex, 16))).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({"I8,-129", "U8,256", "I32,1.5", "I64,NaN", "U64,2e19"})
  void refusesWhatAnIntegerCannotHold(ElementType type, double value) {
    assertThatThrownBy(() -> type.encode(value)).isInstanceOf(InputException.class);
  }

  @Test
  void neighbouringFloatsAreOneStepApart() {
    new SplittableRandom(1)
        .doubles(1000, -1e-40, 1e-40)
        .forEach(real -> {
          long bits = ElementType.F32.encode(real);
          long next = ElementType.F32.encode((double) Math.nextUp((float) real));
          assertThat(ElementType.F32.distance(bits, next)).isOne();
        });
    assertThat(ElementType.F16.distance(0x8001, 0x0001)).isEqualTo(2);
  }

  @Test
  void randomElementsAreSplitMix64AndFillTheirRange() {
    assertThat(Elements.random(ElementType.U64, 3, 42).bits(0))
        .isEqualTo(new SplittableRandom(42).nextLong());
    Elements small = Elements.random(ElementType.I8, 500, 1, -2L, 2L);
    assertThat(LongStream.range(0, 500).map(i -> (byte) small.bits(i)).distinct())
        .containsOnly(-2L, -1L, 0L, 1L, 2L);
  }
}
