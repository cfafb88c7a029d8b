package org.wavemu.emulator.meaning.alu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wavemu.decoder.instruction.Decoder;
import org.wavemu.decoder.instruction.Opcode;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Generation;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.TestWave;
import org.wavemu.emulator.wave.Layout;

/** DPP, the permlanes and the instructions that write EXEC, against the manuals' tables. */
class CrossLaneTest {
  private static final int NONE = -1;
  private static final int OLD = 7000;
  private static final long SELECTS = 0x3c0f_9a12_e74b_8d56L;

  private final Random random = new Random(6);

  /** Whether the tests here run the opcode. */
  static boolean covers(Opcode opcode) {
    return opcode.name().matches("v_permlane.*|s_.*_(save|wr)exec_.*");
  }

  /** For each DPP16 control, the lane that lane n reads. */
  private static Map<String, IntUnaryOperator> controls(Target target) {
    var controls = new TreeMap<String, IntUnaryOperator>();
    controls.put("quad_perm:[2,2,0,3]", n -> n / 4 * 4 + new int[] {2, 2, 0, 3}[n % 4]);
    controls.put("row_mirror", n -> n / 16 * 16 + 15 - n % 16);
    controls.put("row_half_mirror", n -> n / 8 * 8 + 7 - n % 8);
    for (int k : new int[] {1, 6, 15}) {
      controls.put("row_shl:" + k, n -> n % 16 + k < 16 ? n + k : NONE);
      controls.put("row_shr:" + k, n -> n % 16 >= k ? n - k : NONE);
      controls.put("row_ror:" + k, n -> n % 16 >= k ? n - k : n + 16 - k);
      if (target.atLeast(Generation.GFX10)) {
        controls.put("row_share:" + k, n -> n / 16 * 16 + k);
        controls.put("row_xmask:" + k, n -> n ^ k);
      } else if (target.has(Feature.GFX90A_INSTS)) {
        controls.put("row_newbcast:" + k, n -> n / 16 * 16 + k);
      }
    }
    if (target.before(Generation.GFX10)) {
      controls.put("wave_shl:1", n -> n < 63 ? n + 1 : NONE);
      controls.put("wave_rol:1", n -> (n + 1) % 64);
      controls.put("wave_shr:1", n -> n > 0 ? n - 1 : NONE);
      controls.put("wave_ror:1", n -> (n + 63) % 64);
      controls.put("row_bcast:15", n -> n > 15 ? n / 16 * 16 - 1 : NONE);
      controls.put("row_bcast:31", n -> n > 31 ? 31 : NONE);
    }
    return controls;
  }

  @ParameterizedTest
  @CsvSource({"gfx803, 64", "gfx90a, 64", "gfx1030, 64", "gfx1100, 32", "gfx1201, 64"})
  void dpp16(String name, int lanes) {
    Target target = Target.named(name);
    controls(target)
        .forEach((control, source) -> {
          for (int flags = 0; flags < (target.atLeast(Generation.GFX10) ? 4 : 2); flags++) {
            boolean zero = flags % 2 == 1;
            boolean inactive = flags >= 2;
            int rows = (int) ModelTrial.mostlyOnes(random) & 15;
            int banks = (int) ModelTrial.mostlyOnes(random) & 15;
            String text =
                "v_xor_b32 v0, v1, v2 %s row_mask:%d bank_mask:%d%s%s"
                    .formatted(
                        control, rows, banks, zero ? " bound_ctrl:1" : "", inactive ? " fi:1" : "");
            assertGathers(
                name,
                lanes,
                text,
                source,
                zero,
                inactive,
                n -> (rows >> (n / 16) & banks >> (n / 4 % 4) & 1) != 0);
          }
        });
  }

  @ParameterizedTest
  @CsvSource({"gfx1010, 32", "gfx1100, 64", "gfx1250, 32"})
  void dpp8AndRowPermutes(String name, int lanes) {
    int[] selects = {7, 0, 0, 5, 2, 6, 1, 3};
    for (int flags = 0; flags < 4; flags++) {
      boolean zero = flags % 2 == 1;
      boolean inactive = flags >= 2;
      String dpp8 = "v_mov_b32 v0, v1 dpp8:[7,0,0,5,2,6,1,3]" + (inactive ? " fi:1" : "");
      assertGathers(name, lanes, dpp8, n -> n / 8 * 8 + selects[n % 8], true, inactive, _ -> true);
      String controls = " op_sel:[%d,%d]".formatted(flags / 2, flags % 2);
      IntUnaryOperator inRow = n -> n / 16 * 16 + select(n);
      IntUnaryOperator across = n -> inRow.applyAsInt(n) ^ 16;
      assertGathers(
          name,
          lanes,
          "v_permlane16_b32 v0, v1, s0, s1" + controls,
          inRow,
          zero,
          inactive,
          _ -> true);
      assertGathers(
          name,
          lanes,
          "v_permlanex16_b32 v0, v1, s0, s1" + controls,
          across,
          zero,
          inactive,
          _ -> true);
      if (Target.named(name).atLeast(Generation.GFX12)) {
        assertGathers(
            name,
            lanes,
            "v_permlane16_var_b32 v0, v1, v3" + controls,
            inRow,
            zero,
            inactive,
            _ -> true);
        assertGathers(
            name,
            lanes,
            "v_permlanex16_var_b32 v0, v1, v3" + controls,
            across,
            zero,
            inactive,
            _ -> true);
      }
    }
  }

  @Test
  void permutesThatReadInactiveLanes() {
    assertPermutes("gfx1100", 64, "v_permlane64_b32 v0, v1", n -> n ^ 32);
    assertPermutes("gfx1250", 32, "v_permlane_bcast_b32 v0, v1, 11, 8", n -> n / 8 * 8 + 3);
    assertPermutes("gfx1250", 32, "v_permlane_up_b32 v0, v1, 3, 8", n -> n % 8 < 3 ? n : n - 3);
    assertPermutes(
        "gfx1250", 32, "v_permlane_down_b32 v0, v1, 3, 16", n -> n % 16 < 13 ? n + 3 : n);
    assertPermutes("gfx1250", 32, "v_permlane_xor_b32 v0, v1, 9, 8", n -> n % 16 < 8 ? n : n ^ 9);
    assertThat(
            TestWave.of("gfx1100", 32, "v_permlane64_b32 v0, v1").vgpr(0, _ -> OLD).run().vgpr(0))
        .containsOnly(OLD);
    assertThat(
            TestWave.of("gfx1250", 32, "v_permlane_idx_gen_b32 v0, v1, 4")
                .vgpr(1, n -> 7 - n)
                .run()
                .vgpr(0))
        .startsWith(12, 8, 4, 0, 28, 24, 20, 16);
  }

  @ParameterizedTest
  @CsvSource({"gfx950, 64, 16", "gfx950, 64, 32", "gfx1250, 32, 16"})
  void swapsOfRows(String name, int lanes, int size) {
    TestWave wave =
        TestWave.of(name, lanes, "v_permlane%d_swap_b32 v0, v1".formatted(size))
            .vgpr(0, n -> n)
            .vgpr(1, n -> 100 + n)
            .run();
    assertThat(wave.vgpr(0)).isEqualTo(row(lanes, n -> n / size % 2 == 0 ? n : 100 + n - size));
    assertThat(wave.vgpr(1)).isEqualTo(row(lanes, n -> n / size % 2 == 0 ? n + size : 100 + n));
  }

  @ParameterizedTest
  @CsvSource({"gfx600", "gfx700", "gfx803", "gfx900", "gfx1030", "gfx1100", "gfx1201", "gfx1250"})
  void logicOnExec(String name) {
    Target target = Target.named(name);
    int lanes = target.defaultWaveSize();
    for (Opcode opcode : new Decoder(target, lanes).opcodes()) {
      if (covers(opcode) && opcode.format().isScalarAlu()) {
        long mask = opcode.name().endsWith("32") ? 0xffffffffL : -1;
        TestWave wave =
            TestWave.of(
                name, lanes, opcode.mnemonic() + (mask == -1 ? " s[0:1], s[2:3]" : " s0, s2"));
        long exec = random.nextLong();
        for (long source : new long[] {random.nextLong(), exec, ~exec}) {
          long expected = IntegerModels.logic(opcode.name(), source, exec) & mask;
          wave.exec(exec).sgprPair(2, source).run();
          assertThat(
                  new long[] {
                    wave.sgprPair(ScalarRegisters.EXEC_LO),
                    wave.sgprPair(0) & mask,
                    wave.sgpr(Layout.SCC)
                  })
              .as(opcode.name())
              .containsExactly(
                  expected | (exec & ~mask),
                  opcode.name().contains("save") ? exec & mask : expected,
                  expected == 0 ? 0 : 1);
        }
      }
    }
  }

  private void assertPermutes(String name, int lanes, String text, IntUnaryOperator source) {
    assertGathers(name, lanes, text, source, false, true, _ -> true);
  }

  private void assertGathers(
      String name,
      int lanes,
      String text,
      IntUnaryOperator source,
      boolean zero,
      boolean fetchInactive,
      IntPredicate writes) {
    long exec = ModelTrial.mostlyOnes(random);
    IntPredicate active = n -> (exec >> n & 1) != 0;
    TestWave wave = TestWave.of(name, lanes, text).exec(exec).sgprPair(0, SELECTS);
    wave.vgpr(0, _ -> OLD).vgpr(1, n -> 100 + n).vgpr(2, _ -> 0).vgpr(3, n -> 48 + select(n)).run();
    IntUnaryOperator expected =
        n -> {
          int from = source.applyAsInt(n);
          boolean valid = from != NONE && (fetchInactive || active.test(from));
          return !active.test(n) || !writes.test(n) ? OLD : valid ? 100 + from : zero ? 0 : OLD;
        };
    assertThat(wave.vgpr(0)).as("%s on %s", text, name).isEqualTo(row(lanes, expected));
  }

  private static int select(int lane) {
    return (int) (SELECTS >>> (4 * (lane % 16))) & 15;
  }

  private static int[] row(int lanes, IntUnaryOperator value) {
    return IntStream.range(0, lanes).map(value).toArray();
  }
}
