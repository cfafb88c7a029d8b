package org.wavemu.kernels.data;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MismatchTest {
  @ParameterizedTest
  @CsvSource({
    "NaN,NaN,,,,true",
    "0.0,-0.0,,,,false",
    "0.0,-0.0,0,,,true",
    "0.0,-0.0,,,0,true",
    "1.0,1.0000002,1,,,false",
    "1.0,1.0000002,2,,,true",
    "3.4028235e38,Infinity,9,9,9,false",
    "NaN,1,9,9,9,false",
    "109,100,,0.1,,true",
    "100,90,,0.1,,false",
    "100,90,,0.1,1.5,true"
  })
  void toleratesAsNumPyDoes(
      double actual, double expected, Long ulp, Double rtol, Double atol, boolean accepted) {
    var type = ElementType.F32;

    assertThat(
            Tolerance.of(ulp, rtol, atol).accepts(type, type.encode(actual), type.encode(expected)))
        .isEqualTo(accepted);
  }

  @Test
  void integersPastADoublesPrecisionStayDistinct() {
    assertThat(Tolerance.of(null, null, 0.0).accepts(ElementType.U64, -1, -2)).isFalse();
  }

  @Test
  void tellsTheCountAndTheFirstElements() {
    Elements actual = Elements.ofBits(ElementType.F32, 0, 0x3f800003, 0x7fc00000);
    Elements expected = Elements.iota(ElementType.F32, 3);

    assertThat(
            Mismatch.between(actual, expected, Tolerance.of(1L, null, null))
                .orElseThrow()
                .describe("y"))
        .isEqualTo(
            """
            y: 2 of 3 elements differ (f32, compared within 1 ulp)
              y[1] = 1.0000004 (0x3f800003), expected 1.0 (0x3f800000): 3 ulp apart
              y[2] = nan (0x7fc00000), expected 2.0 (0x40000000)\
            """);
  }

  @Test
  void countsAcrossPieces() {
    Elements ramp = Elements.iota(ElementType.U16, 300_000);

    Mismatch mismatch =
        Mismatch.between(ramp, Elements.filled(ElementType.U16, 300_000, 9), Tolerance.EXACT)
            .orElseThrow();

    assertThat(mismatch.differing()).isEqualTo(300_000 - 5);
  }
}
