package org.wavemu.emulator.meaning.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wavemu.emulator.TestWave;

/**
 * Each lane loads a run of elements. The tables say which lanes' runs lane 0 takes its elements
 * from, and which lane takes the first elements of those that start at lane {@code next}: from the
 * figure in the CDNA5 manual, and for gfx950 and gfx1201 from AMD's rocjitsu and Triton.
 */
class TransposeTest {
  @ParameterizedTest
  @CsvSource({
    "gfx950,  64, ds_read_b64_tr_b16,    16, 0 4 8 12, 1, 4",
    "gfx950,  64, ds_read_b64_tr_b8,      8, 0 2 4 6 8 10 12 14, 1, 8",
    "gfx950,  64, ds_read_b64_tr_b4,      4, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15, 48, 48",
    "gfx950,  64, ds_read_b96_tr_b6,      6, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15, 16, 16",
    "gfx1201, 32, global_load_tr_b128,   16, 0 1 2 3 4 5 6 7, 24, 24",
    "gfx1201, 32, global_load_tr_b64,     8, 0 1 2 3 4 5 6 7, 8, 8",
    "gfx1201, 64, global_load_tr_b128,   16, 0 1 2 3, 4, 32",
    "gfx1201, 64, global_load_tr_b64,     8, 0 1 2 3, 12, 40",
    "gfx1250, 32, global_load_tr16_b128, 16, 0 1 2 3 4 5 6 7, 8, 8",
    "gfx1250, 32, ds_load_tr16_b128,     16, 0 1 2 3 4 5 6 7, 16, 16",
    "gfx1250, 32, global_load_tr8_b64,    8, 0 1 2 3 8 9 10 11, 4, 8",
    "gfx1250, 32, ds_load_tr8_b64,        8, 0 1 2 3 8 9 10 11, 20, 24",
    "gfx1250, 32, global_load_tr6_b96,    6, 0 1 2 3 8 9 10 11 16 17 18 19 24 25 26 27, 4, 16",
    "gfx1250, 32, ds_load_tr6_b96,        6, 0 1 2 3 8 9 10 11 16 17 18 19 24 25 26 27, 4, 16",
    "gfx1250, 32, global_load_tr4_b64,    4, 0 1 2 3 4 5 6 7 16 17 18 19 20 21 22 23, 8, 16",
    "gfx1250, 32, ds_load_tr4_b64,        4, 0 1 2 3 4 5 6 7 16 17 18 19 20 21 22 23, 8, 16"
  })
  void lanesTakeOneElementFromEachOfSeveralRuns(
      String target, int lanes, String mnemonic, int bits, String table, int next, int taker) {
    int[] sources = Stream.of(table.split(" ")).mapToInt(Integer::parseInt).toArray();
    int dwords = sources.length * bits / 32;
    String result = dwords == 1 ? "v4" : "v[4:" + (3 + dwords) + "]";
    String base = mnemonic.startsWith("ds") ? "" : ", s[8:9]";
    TestWave wave = TestWave.of(target, lanes, mnemonic + " " + result + ", v0" + base);
    int[] memory = new Random(5).ints(4L * lanes).toArray();
    System.arraycopy(memory, 0, wave.lds(), 0, memory.length);

    wave.sgprPair(8, wave.buffer(memory).address()).vgpr(0, lane -> 16 * lane).run();

    for (int column = 0; column < sources.length; column++) {
      for (int n = 0; n < sources.length; n++) {
        assertThat(element(registers(wave, column), n * bits, bits))
            .isEqualTo(element(memory, 128 * sources[n] + column * bits, bits));
        assertThat(element(registers(wave, taker + column), n * bits, bits))
            .isEqualTo(element(memory, 128 * (next + sources[n]) + column * bits, bits));
      }
    }
  }

  private static int[] registers(TestWave wave, int lane) {
    return IntStream.range(4, 8).map(register -> wave.vgpr(register)[lane]).toArray();
  }

  private static int element(int[] words, int first, int bits) {
    return IntStream.range(0, bits)
        .map(n -> (words[(first + n) / 32] >> (first + n) & 1) << n)
        .sum();
  }
}
