package org.wavemu.emulator.meaning.alu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.wavemu.emulator.TestWave;

/** The error of the f32 approximations, over inputs spread evenly across all bit patterns. */
class ApproximationTest {
  /** {@code -Dwavemu.alu.stride=1} tries every f32. */
  private static final long STRIDE = Long.getLong("wavemu.alu.stride", 20_011);

  @Test
  void exponentialsAndLogarithmsAreWithinOneUlp() {
    assertThat(worstUlps("v_exp_f32", x -> Math.pow(2, x))).isLessThanOrEqualTo(1);
    assertThat(worstUlps("v_log_f32", x -> Math.log(x) / Math.log(2))).isLessThanOrEqualTo(1);
  }

  @Test
  void theReciprocalRootIsWithinOneUlp() {
    assertThat(worstUlps("v_rsq_f32", x -> 1 / Math.sqrt(x))).isLessThanOrEqualTo(1);
  }

  @Test
  void sinesAreWithinOneUlp() {
    assertThat(worstUlps("v_sin_f32", x -> Math.sin(Math.TAU * (x % 1)))).isLessThanOrEqualTo(1);
    assertThat(worstUlps("v_cos_f32", x -> Math.cos(Math.TAU * (x % 1)))).isLessThanOrEqualTo(1);
  }

  private static double worstUlps(String mnemonic, DoubleUnaryOperator exact) {
    TestWave wave = TestWave.of("gfx900", 64, mnemonic + " v0, v1");
    boolean periodic = mnemonic.matches("v_(sin|cos).*");
    double worst = 0;
    for (long start = Float.floatToIntBits(Float.MIN_NORMAL);
        start < 1L << 32;
        start += 64 * STRIDE) {
      long first = start;
      int[] results = wave.vgpr(1, lane -> (int) (first + lane * STRIDE)).run().vgpr(0);
      for (int lane = 0; lane < 64; lane++) {
        float x = Float.intBitsToFloat((int) (first + lane * STRIDE));
        double expected = exact.applyAsDouble(x);
        // The host's pi is not exact, so it misses the zeros. They and the extremes have models.
        boolean zero = periodic && x % 0.25 == 0;
        if (!zero && isNormal(x) && isNormal((float) expected)) {
          double error = Math.abs(Float.intBitsToFloat(results[lane]) - expected);
          worst = Math.max(worst, error / Math.ulp((float) expected));
        }
      }
    }
    return worst;
  }

  private static boolean isNormal(float x) {
    return Float.isFinite(x) && Math.abs(x) >= Float.MIN_NORMAL;
  }
}
