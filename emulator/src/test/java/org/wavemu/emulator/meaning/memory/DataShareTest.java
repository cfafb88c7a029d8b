package org.wavemu.emulator.meaning.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wavemu.decoder.instruction.Opcode;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.emulator.TestWave;
import org.wavemu.emulator.wave.Layout;

/** DS instructions beyond plain loads, stores and atomics. Word n of LDS starts as 100 + n. */
class DataShareTest {
  private static TestWave wave(String target, int lanes, String text) {
    TestWave wave = TestWave.of(target, lanes, text);
    Arrays.setAll(wave.lds(), n -> 100 + n);
    return wave;
  }

  @Test
  void twoAddressesCountInElements() {
    List<Opcode> opcodes = Slots.opcodes("gfx1100", "ds_.*2addr.*");
    assertThat(opcodes).hasSize(12);
    for (Opcode opcode : opcodes) {
      String name = opcode.name();
      int dwords = name.endsWith("b64") ? 2 : 1;
      int unit = name.contains("stride64") ? 64 * dwords : dwords;
      boolean reads = !name.contains("store_");
      boolean writes = name.contains("store");
      String result = reads ? "v[8:" + (7 + 2 * dwords) + "], " : "";
      String data = !writes ? "" : dwords == 1 ? ", v2, v4" : ", v[2:3], v[4:5]";
      TestWave wave =
          wave("gfx1100", 32, name + " " + result + "v0" + data + " offset0:3 offset1:1");
      IntStream.range(2, 6).forEach(n -> wave.vgpr(n, _ -> n));

      wave.exec(1).vgpr(0, _ -> 8).run();

      for (int n = 0; n < 2 * dwords; n++) {
        int word = 2 + (n < dwords ? 3 : 1) * unit + n % dwords;
        int written = (n < dwords ? 2 : 4) + n % dwords;
        assertThat(wave.lds()[word]).as(name).isEqualTo(writes ? written : 100 + word);
        assertThat(wave.vgpr(8 + n)[0]).as(name).isEqualTo(reads ? 100 + word : Layout.POISON);
      }
    }
  }

  @Test
  void oneAddressTwiceStoresTheFirstDatum() {
    TestWave wave = wave("gfx900", 64, "ds_write2_b32 v0, v1, v2 offset0:1 offset1:1");

    wave.vgpr(0, _ -> 0).vgpr(1, _ -> 1).vgpr(2, _ -> 2).run();

    assertThat(wave.lds()[1]).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"gfx803, 0, 102", "gfx900, 102, 7"})
  void m0EndsLdsBeforeGfx9(String target, int loaded, int stored) {
    TestWave wave = wave(target, 64, "ds_read_b32 v1, v0\nds_write_b32 v0, v2");

    wave.sgpr(ScalarRegisters.M0, 8).vgpr(0, lane -> 4 * lane).vgpr(2, _ -> 7).run();

    assertThat(wave.vgpr(1)).startsWith(100, 101, loaded);
    assertThat(wave.lds()).startsWith(7, 7, stored);
  }

  @ParameterizedTest
  @CsvSource({"gfx803, 100", "gfx900, 0x650000"})
  void alignmentIsForcedBeforeGfx9(String target, int expected) {
    TestWave wave = wave(target, 64, "ds_read_b32 v1, v0 offset:2").sgpr(ScalarRegisters.M0, -1);

    assertThat(wave.vgpr(0, _ -> 0).run().vgpr(1)).containsOnly(expected);
  }

  @Test
  void addtidTakesItsAddressFromM0AndTheLane() {
    TestWave wave =
        wave("gfx1100", 32, "ds_load_addtid_b32 v1 offset:400\nds_store_addtid_b32 v1 offset:4");

    wave.sgpr(ScalarRegisters.M0, 0x10008).run();

    assertThat(wave.lds()).startsWith(100, 101, 102, 202, 203);
  }

  @ParameterizedTest
  @CsvSource({"ds_append, 106", "ds_consume, 100"})
  void countersMoveByTheNumberOfActiveLanes(String mnemonic, int counter) {
    TestWave wave = wave("gfx900", 64, mnemonic + " v1 offset:4").sgpr(ScalarRegisters.M0, 8);

    wave.exec(0b1011L << 40).run();

    assertThat(wave.lds()[3]).isEqualTo(counter);
    assertThat(Arrays.copyOfRange(wave.vgpr(1), 40, 44))
        .containsExactly(103, 103, Layout.POISON, 103);
  }

  /** The examples of the RDNA4 manual, which numbers the lanes from 1. */
  @ParameterizedTest
  @CsvSource({
    "0xe000, 1 11 9 19 5 15 d 1d 3 13 b 1b 7 17 f 1f 2 12 a 1a 6 16 e 1e 4 14 c 1c 8 18 10 20",
    "0xe010, 1 9 5 d 3 b 7 f 2 a 6 e 4 c 8 10 11 19 15 1d 13 1b 17 1f 12 1a 16 1e 14 1c 18 20",
    "0xc020, 2 3 4 5 6 7 8 9 a b c d e f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 1",
    "0xc420, 20 1 2 3 4 5 6 7 8 9 a b c d e f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f",
    "0xc021, 1 4 3 6 5 8 7 a 9 c b e d 10 f 12 11 14 13 16 15 18 17 1a 19 1c 1b 1e 1d 20 1f 2",
    "0x801b, 4 3 2 1 8 7 6 5",
    "0x101f, 5 6 7 8 1 2 3 4 d e f 10",
    "0x005c, 3 3 3 3 7 7 7 7"
  })
  void swizzlesWorkInEachHalfOfAWave(int pattern, String sources) {
    int[] expected = Stream.of(sources.split(" ")).mapToInt(s -> Integer.parseInt(s, 16)).toArray();
    TestWave wave = wave("gfx1201", 64, "ds_swizzle_b32 v1, v0 offset:" + pattern);

    int[] found = wave.vgpr(0, lane -> lane + 1).run().vgpr(1);

    assertThat(found).startsWith(expected);
    assertThat(IntStream.of(found).skip(32).map(lane -> lane - 32).toArray()).startsWith(expected);
  }

  @ParameterizedTest
  @CsvSource({"gfx900, 1033", "gfx1030, 1001", "gfx1100, 1001", "gfx1201, 1033"})
  void rdna1To3PermuteWithinHalves(String target, int expected) {
    TestWave wave = wave(target, 64, "ds_bpermute_b32 v2, v0, v1 offset:4");

    wave.vgpr(0, lane -> 4 * (lane + 32)).vgpr(1, lane -> 1000 + lane).run();

    assertThat(wave.vgpr(2)[0]).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"ds_bpermute_b32, 0", "ds_bpermute_fi_b32, 1002"})
  void anInactiveLaneGivesZeroUnlessItIsFetched(String mnemonic, int expected) {
    TestWave wave = wave("gfx1201", 32, mnemonic + " v2, v0, v1").exec(0b011);

    wave.vgpr(0, lane -> 4 * (lane + 1)).vgpr(1, lane -> 1000 + lane).run();

    assertThat(wave.vgpr(2)).startsWith(1001, expected, Layout.POISON);
  }

  @Test
  void theHighestActiveLaneWinsAForwardPermute() {
    TestWave wave = wave("gfx900", 64, "ds_permute_b32 v2, v0, v1").exec(0b11111);

    wave.vgpr(0, lane -> lane / 2 * 4).vgpr(1, lane -> 1000 + lane).run();

    assertThat(wave.vgpr(2)).startsWith(1001, 1003, 1004, 0, 0, Layout.POISON);
  }

  @Test
  void anLdsBarrierStartsAgainInTheNextPhase() {
    TestWave wave =
        wave(
            "gfx1250",
            32,
            """
            ds_atomic_async_barrier_arrive_b64 v0
            ds_atomic_barrier_arrive_rtn_b64 v[4:5], v0, v[2:3]
            """);
    wave.lds()[0] = 2;
    wave.lds()[1] = 2;

    wave.exec(1).vgpr(0, _ -> 0).vgpr(2, _ -> 2).vgpr(3, _ -> 0).run();

    assertThat(wave.vgpr(4)[0]).isEqualTo(1);
    assertThat(wave.lds()).startsWith(7 << 29 | 2, 2);
  }
}
