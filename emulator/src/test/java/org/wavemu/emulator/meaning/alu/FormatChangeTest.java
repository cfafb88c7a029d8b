package org.wavemu.emulator.meaning.alu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.wavemu.emulator.TestWave;

/** Conversions at every f16 and at the ties, which random inputs seldom hit, against the host. */
class FormatChangeTest {
  private static final int HALVES = 1 << 16;

  @Test
  void everyHalfWidens() {
    assertAgrees("v_cvt_f32_f16 v0, v1", h -> h, h -> bits(half(h)));
  }

  @Test
  void singlesAroundEveryTieNarrow() {
    for (int step = -1; step <= 1; step++) {
      int nudge = step;
      IntUnaryOperator nearTie = h -> bits(tieAbove(h)) + nudge;
      assertAgrees(
          "v_cvt_f16_f32 v0, v1",
          nearTie,
          h -> Float.floatToFloat16(Float.intBitsToFloat(nearTie.applyAsInt(h))) & 0xffff);
      assertAgrees("v_cvt_pkrtz_f16_f32 v0, v1, 0", nearTie, h -> h);
    }
    assertAgrees("v_cvt_pk_bf16_f32 v0, v1, 0", h -> h << 16 | 0x8000, h -> h + (h & 1));
  }

  @Test
  void doublesAroundTiesNarrow() {
    TestWave wave = TestWave.of("gfx900", 64, "v_cvt_f32_f64 v0, v[2:3]");
    var random = new Random(2);
    for (int round = 0; round < 50; round++) {
      long[] doubles =
          random
              .ints(64)
              .mapToLong(f ->
                  Double.doubleToLongBits(Float.intBitsToFloat(f & ~(1 << 24))) + (1 << 28) + f % 2)
              .toArray();
      wave.vgpr(2, lane -> (int) doubles[lane]).vgpr(3, lane -> (int) (doubles[lane] >> 32));
      assertThat(wave.run().vgpr(0))
          .isEqualTo(
              Arrays.stream(doubles)
                  .mapToInt(d -> bits((float) Double.longBitsToDouble(d)))
                  .toArray());
    }
  }

  /** The product 1.5 * (1 + 2^-10) * 2^10 is a tie, which the smallest addend decides. */
  @Test
  void aFusedHalfRoundsOnce() {
    int[] addends = {0x0000, 0x0001, 0x8001};
    TestWave wave = TestWave.of("gfx900", 64, "v_fma_f16 v0, v1, v2, v3");
    wave.vgpr(0, _ -> 0)
        .vgpr(1, _ -> 0x3e00)
        .vgpr(2, _ -> 0x6401)
        .vgpr(3, lane -> addends[lane % 3]);
    assertThat(wave.run().vgpr(0)).startsWith(0x6602, 0x6602, 0x6601);
  }

  /** Runs an instruction on an input made from each finite f16. */
  private static void assertAgrees(String text, IntUnaryOperator input, IntUnaryOperator expected) {
    TestWave wave = TestWave.of("gfx950", 64, text);
    for (int first = 0; first < HALVES; first += 64) {
      int[] halves = IntStream.range(first, first + 64).toArray();
      if (Float.isFinite(half(first))) {
        assertThat(wave.vgpr(1, lane -> input.applyAsInt(halves[lane])).run().vgpr(0))
            .as("%s from %x", text, first)
            .isEqualTo(Arrays.stream(halves).map(expected).toArray());
      }
    }
  }

  private static float tieAbove(int h) {
    return (half(h) + Math.clamp(half(h + 1), -65536, 65536)) / 2;
  }

  private static float half(int h) {
    return Float.float16ToFloat((short) h);
  }

  private static int bits(float value) {
    return Float.floatToRawIntBits(value);
  }
}
