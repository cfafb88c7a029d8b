package org.wavemu.emulator.meaning.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.TestWave;
import org.wavemu.emulator.wave.Layout;

class MatrixInstructionsTest {
  private static final int ONE = Float.floatToRawIntBits(1);
  private static final int TWO_HALF_ONES = 0x3c003c00;

  static List<String> products() throws IOException {
    try (InputStream in = MatrixInstructionsTest.class.getResourceAsStream("products.txt")) {
      String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      return text.lines().filter(line -> !line.startsWith("#")).toList();
    }
  }

  /** A is at v0, B at v16, C at v32, D at v64, the indices at v96 and the scales from v98. */
  @ParameterizedTest
  @MethodSource("products")
  void givesTheProductThatNumPyDoes(String line) {
    String[] fields = line.split(" ", 8);
    TestWave wave = TestWave.of(fields[0], Integer.parseInt(fields[1]), fields[7]);
    for (int register = 0; register < 102; register++) {
      String kind =
          register < 96
              ? fields[2 + Math.min(2, register / 16)]
              : register < 98 ? "idx" : fields[5];
      int copyEvery = fields[0].equals("gfx1100") && register < 32 ? 16 : 64;
      int number = register;
      wave.vgpr(register, lane -> word(kind, number, lane % copyEvery));
    }

    wave.run();

    var crc = new CRC32();
    IntStream.range(64, 96)
        .flatMap(register -> IntStream.of(wave.vgpr(register)))
        .forEach(word -> crc.update(ByteBuffer.allocate(4).putInt(word).array()));
    assertThat("%08x".formatted(crc.getValue())).as(line).isEqualTo(fields[6]);
  }

  /** Random bits, held to numbers with so few digits that the order of a sum does not matter. */
  private static int word(String kind, int register, int lane) {
    int random = (register * 64 + lane + 1) * 0x9e3779b9;
    random = (random ^ random >>> 15) * 0x85ebca6b;
    random ^= random >>> 13;
    return switch (kind) {
      case "f64" -> register % 2 == 0 ? 0 : (random & 0x801c0000) | 0x3fe00000;
      case "f32" -> (random & 0x80e00000) | 0x3f000000;
      case "xf32" -> (random & 0x80e01fff) | 0x3f000000;
      case "f16" -> (random & 0x87008700) | 0x38003800;
      case "bf16" -> (random & 0x80e080e0) | 0x3f003f00;
      case "f8" -> (random & 0x8f8f8f8f) | 0x30303030;
      case "idx" -> (random & 0x55555555) | 0x88888888;
      case "e8" -> (random & 0x01010101) | 0x7e7e7e7e;
      case "s8" -> (random & 0x04040404) | 0x78787878;
      case "s4" -> (random & 0x04040404) | 0x38383838;
      default -> random;
    };
  }

  @Test
  void ignoresExec() {
    TestWave wave =
        TestWave.of("gfx908", 64, "v_mfma_f32_16x16x4f32 a[0:3], v0, v0, a[0:3]")
            .vgpr(0, _ -> ONE)
            .exec(1);
    IntStream.range(256, 260).forEach(register -> wave.vgpr(register, _ -> ONE));

    assertThat(wave.run().vgpr(259)).containsOnly(Float.floatToRawIntBits(5));
  }

  /** Sixteen products of one and 2^-24 make 2^-20. */
  @ParameterizedTest
  @CsvSource({"gfx90a, 0", "gfx942, 0x35800000"})
  void onlyCdna2FlushesDenormalHalves(String target, int expected) {
    TestWave wave = TestWave.of(target, 64, "v_mfma_f32_16x16x16f16 v[4:7], v[0:1], v[2:3], 0");
    IntStream.range(0, 4)
        .forEach(register -> wave.vgpr(register, _ -> register < 2 ? TWO_HALF_ONES : 0x10001));

    assertThat(wave.run().vgpr(4)).containsOnly(expected);
  }

  @ParameterizedTest
  @CsvSource({"0, 0x7c007c00", "0x800000, 0x7bff7bff"})
  void theModeChoosesWhatAnOverflowGives(int mode, int expected) {
    TestWave wave =
        TestWave.of("gfx1201", 32, "v_wmma_f16_16x16x16_f16 v[4:7], v[0:3], v[0:3], 0")
            .sgpr(Layout.MODE, mode);
    IntStream.range(0, 4).forEach(register -> wave.vgpr(register, _ -> 0x70007000));

    assertThat(wave.run().vgpr(4)).containsOnly(expected);
  }

  @Test
  void integersSaturateWithClamp() {
    TestWave wave =
        TestWave.of("gfx1201", 32, "v_wmma_i32_16x16x16_iu8 v[2:9], v[0:1], v[0:1], v[2:9] clamp");
    IntStream.range(0, 10).forEach(register -> wave.vgpr(register, _ -> Integer.MAX_VALUE));

    assertThat(wave.run().vgpr(9)).containsOnly(Integer.MAX_VALUE);
  }

  /** A[1][0] is in lane 1, and B[0][2] in lane 2. D[i][j] is in lane j + 16 (i / 4) of v(i % 4). */
  @Test
  void anUndefinedElementSpoilsOnlyItsRowOrColumn() {
    String text =
        """
        v_cndmask_b32 v0, v0, v9, s[0:1]
        v_cndmask_b32 v1, v1, v9, s[2:3]
        s_nop 4
        v_mfma_f32_16x16x4_f32 v[4:7], v0, v1, 0
        """;
    TestWave wave = TestWave.of("gfx942", 64, Options.defaults(), text);
    wave.vgpr(0, _ -> ONE).vgpr(1, _ -> ONE).sgprPair(0, 1 << 1).sgprPair(2, 1 << 2).run();

    for (int register = 0; register < 4; register++) {
      for (int lane = 0; lane < 64; lane++) {
        boolean spoilt = register + lane / 16 * 4 == 1 || lane % 16 == 2;
        assertThat(wave.undefinedBits(4 + register)[lane]).isEqualTo(spoilt ? -1 : 0);
      }
    }
  }
}
