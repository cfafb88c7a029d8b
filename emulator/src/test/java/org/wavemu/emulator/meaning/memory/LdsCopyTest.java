package org.wavemu.emulator.meaning.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.TestWave;
import org.wavemu.memory.Allocation;

/** Copies between memory and LDS. Word n of the buffer holds 100 + n, and LDS starts as -1. */
class LdsCopyTest {
  private final int[] counting = IntStream.range(100, 1100).toArray();

  private static TestWave wave(String target, String text) {
    TestWave wave = TestWave.of(target, Target.named(target).defaultWaveSize(), text);
    Arrays.fill(wave.lds(), -1);
    return wave;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gfx803  | buffer_load_dword v0, s[4:7], 0 offen offset:4 lds     | 101 105 0 -1
          gfx942  | buffer_load_ubyte v0, s[4:7], 0 offen offset:4 lds     | 101 105 0 -1
          gfx950  | buffer_load_dwordx4 v0, s[4:7], 0 offen offset:4 lds   | 101 102 103 104 105 0
          gfx942  | global_load_lds_dword v0, s[8:9] offset:4              | 101 105 109 -1
          gfx942  | global_load_lds_ushort v0, s[8:9] offset:4             | 101 105 109 -1
          gfx950  | global_load_lds_dwordx3 v0, s[8:9] offset:4            | 101 102 103 -1 105
          """)
  void aDirectLoadFillsTheLanesSlotsFromM0(String target, String text, String words) {
    TestWave wave = wave(target, text).exec(0b111).sgpr(ScalarRegisters.M0, 8);
    long address = wave.buffer(counting).address();
    Descriptors.raw(wave, target, address, 24);

    wave.sgprPair(8, address).vgpr(0, lane -> 16 * lane).run();

    int[] expected =
        Stream.of(("-1 -1 -1 " + words).split(" ")).mapToInt(Integer::parseInt).toArray();
    assertThat(wave.lds()).startsWith(expected);
  }

  @Test
  void aDirectLoadFromScratchExtendsItsSign() {
    TestWave wave =
        wave("gfx942", "scratch_store_byte v0, v1, off\nscratch_load_lds_sbyte v0, off");

    wave.exec(3).sgpr(ScalarRegisters.M0, 4).vgpr(0, _ -> 5).vgpr(1, lane -> 0x7f + lane).run();

    assertThat(wave.lds()).startsWith(-1, 127, -128, -1);
  }

  @Test
  void aBufferStoreMayTakeItsDataFromLds() {
    TestWave wave = wave("gfx900", "buffer_store_lds_dword s[4:7], 0 offset:4 lds").exec(3);
    Allocation buffer = wave.buffer(counting);
    Descriptors.set(wave, buffer.address(), 4, 64, 1 << 23);
    Arrays.setAll(wave.lds(), n -> n);

    wave.sgpr(ScalarRegisters.M0, 8).run();

    assertThat(buffer.words()).startsWith(100, 3, 4, 103);
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 32, 64, 128})
  void asynchronousCopiesHaveAnLdsAddressForEachLane(int bits) {
    for (String family : List.of("global", "cluster")) {
      TestWave wave =
          wave(
              "gfx1250",
              """
              %s_load_async_to_lds_b%2$d v1, v0, s[8:9] offset:16
              global_store_async_from_lds_b%2$d v0, v1, s[10:11] offset:16
              """
                  .formatted(family, bits));
      Allocation from = wave.buffer(counting);
      Allocation to = wave.buffer(new int[12]);
      wave.sgprPair(8, from.address()).sgprPair(10, to.address()).sgpr(ScalarRegisters.M0, 0);

      wave.exec(3).vgpr(0, lane -> 16 * lane).vgpr(1, lane -> 64 - 32 * lane).run();

      assertThat(wave.lds()[20] & 0xff).isEqualTo(104);
      assertThat(wave.lds()[12] & 0xff).isEqualTo(108);
      for (int n = 0; n < 12; n++) {
        assertThat(to.words()[n]).isEqualTo(n >= 4 && n % 4 * 32 < bits ? 100 + n : 0);
      }
    }
  }

  @Test
  void anImpossibleLdsAddressMasksALaneButANearMissIsAFault() {
    String text = "global_load_async_to_lds_b32 v1, v0, s[8:9]";
    TestWave masked = wave("gfx1250", text).vgpr(1, _ -> Integer.MAX_VALUE);
    TestWave stray = wave("gfx1250", text).vgpr(1, _ -> 4096);
    for (TestWave wave : List.of(masked, stray)) {
      wave.sgprPair(8, wave.buffer(1).address()).vgpr(0, _ -> 0);
    }

    assertThat(masked.run().lds()).containsOnly(-1);
    assertThatThrownBy(stray::run).hasMessageContaining("out-of-bounds");
  }

  /** A descriptor in s[0:19], whose fields are written {@code group:bit=value}. */
  private static TestWave tensor(TestWave wave, Allocation buffer, String fields) {
    int[] groupStarts = {0, 128, 384, 512};
    BigInteger bits = BigInteger.valueOf(buffer.address()).shiftLeft(64).setBit(0).setBit(127);
    for (String field : fields.split(" ", -1)) {
      int[] parts = Stream.of(field.split("[:=]")).mapToInt(Integer::parseInt).toArray();
      bits = bits.or(BigInteger.valueOf(parts[2]).shiftLeft(groupStarts[parts[0]] + parts[1]));
    }
    for (int n = 0; n < 20; n++) {
      wave.sgpr(n, bits.shiftRight(32 * n).intValue());
    }
    return wave.exec(0);
  }

  @Test
  void aTensorLoadZeroesWhatIsOutsidePadsItsRowsAndArrives() {
    TestWave wave = wave("gfx1250", "tensor_load_to_lds s[0:3], s[4:11]");
    wave.lds()[0] = 5;
    // Dwords; a 7 by 19 tensor with rows 10 apart; an 8 by 20 tile at 8; 2 dwords after every 8.
    tensor(
            wave,
            wave.buffer(counting),
            "1:16=2 1:48=7 1:80=19 1:160=10 1:112=8 1:128=20 0:32=8 1:20=1 1:22=2 1:25=1 1:18=1")
        .run();

    assertThat(wave.lds()[0]).isEqualTo(4);
    for (int n = 0; n < 210; n++) {
      int x = n % 10;
      int y = n / 10;
      int expected = x >= 8 || y >= 20 ? -1 : x >= 7 || y >= 19 ? 0 : 100 + n;
      assertThat(wave.lds()[2 + n]).as("word %d", n).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void aTensorStoreHasThreeDimensionsOfAnyElement(int size) {
    TestWave wave = wave("gfx1250", "tensor_store_from_lds s[0:3], s[4:11], s[12:15], s[16:19]");
    Allocation buffer = wave.buffer(new int[64]);
    // A 2 by 1 by 2 tensor with strides of 3 and 10, and a tile of 2 by 2 by 2.
    tensor(
            wave,
            buffer,
            "1:16=%d 1:48=2 1:80=1 2:0=2 1:160=3 1:208=10 1:112=2 1:128=2 1:144=2".formatted(size))
        .run();

    byte[] bytes = buffer.read(0, 256);
    assertThat(IntStream.range(0, 256).filter(n -> bytes[n] != 0).map(n -> n >> size))
        .hasSize(4 << size)
        .containsOnly(0, 1, 10, 11);
  }

  @Test
  void aTensorLoadMayGatherRowsOrRepeat() {
    String text = "tensor_load_to_lds s[0:3], s[4:11], s[12:15], s[16:19]";
    TestWave gathers = wave("gfx1250", text);
    TestWave repeats = wave("gfx1250", text);

    tensor(
            gathers,
            gathers.buffer(counting),
            "1:16=2 1:48=9 1:80=9 1:160=10 1:112=2 0:31=1 1:128=3 2:0=3 2:16=7 2:32=9")
        .run();
    tensor(
            repeats,
            repeats.buffer(counting),
            "1:16=2 1:48=9 1:80=4 1:160=10 1:112=2 1:128=1 1:19=1 2:32=3 2:64=20 2:112=2")
        .run();

    assertThat(gathers.lds()).startsWith(130, 131, 170, 171, 0, 0, -1);
    assertThat(repeats.lds()).startsWith(100, 101, -1, 120, 121, -1, 0, 0, -1);
  }
}
