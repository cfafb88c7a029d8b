package org.wavemu.emulator.meaning.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.wavemu.decoder.target.Generation.GFX10;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.TestWave;
import org.wavemu.memory.Allocation;

/** Buffer addressing and range checks. Word n of the buffer holds 100 + n. */
class BufferTest {
  private static final int FORMAT_32 = 0x20000;
  private static final int UNIFIED_FORMAT_32 = 0x14000;
  private static final int ADD_LANE = 1 << 23;

  private static TestWave wave(String target, String text) {
    return TestWave.of(target, Target.named(target).defaultWaveSize(), text);
  }

  private static Allocation counting(TestWave wave) {
    return wave.buffer(IntStream.range(100, 1124).toArray());
  }

  private static String load(String target, int dwords) {
    return Slots.opcodes(target, "buffer_load_b" + 32 * dwords).getFirst().mnemonic();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfx600", "gfx803", "gfx942", "gfx1030", "gfx1100", "gfx1201", "gfx1250"})
  void eachDwordOfAWideAccessIsCheckedByItself(String target) {
    String store = Slots.opcodes(target, "buffer_store_b128").getFirst().mnemonic();
    TestWave wave =
        wave(
            target,
            load(target, 4)
                + " v[4:7], v0, s[4:7], s8 offen\n"
                + store
                + " v[8:11], v0, s[4:7], s8 offen");
    Allocation buffer = counting(wave);
    Descriptors.raw(wave, target, buffer.address(), 24);
    IntStream.range(0, 4).forEach(n -> wave.vgpr(8 + n, _ -> n));

    wave.sgpr(8, 0).vgpr(0, lane -> lane == 3 ? -4 : 16 * lane).run();

    assertThat(wave.vgpr(4)).startsWith(100, 104, 0, 0);
    assertThat(wave.vgpr(5)).startsWith(101, 105, 0, 0);
    assertThat(wave.vgpr(6)).startsWith(102, 0, 0, 0);
    assertThat(wave.vgpr(7)).startsWith(103, 0, 0, 0);
    assertThat(buffer.words()).startsWith(0, 1, 2, 3, 0, 1, 106, 107);
  }

  @ParameterizedTest
  @CsvSource({"gfx700, 0", "gfx900, 104", "gfx1030, 0", "gfx1100, 0", "gfx1250, 0"})
  void onlyGfx9LeavesTheScalarOffsetOutOfTheRange(String target, int third) {
    TestWave wave = wave(target, load(target, 1) + " v1, v0, s[4:7], s8 offen");
    Descriptors.raw(wave, target, counting(wave).address(), 16);

    wave.sgpr(8, 8).vgpr(0, lane -> 4 * lane).run();

    assertThat(wave.vgpr(1)).startsWith(102, 103, third);
  }

  /** Records of 8 bytes. The lanes read (index, offset) = (1, 4), (1, 8), (3, 0) and (0, 0). */
  @ParameterizedTest
  @CsvSource({
    "gfx700,  3,  0, 103,   0,   0, 100",
    "gfx803,  20, 0, 103, 104,   0, 100",
    "gfx900,  3,  0, 103, 104,   0, 100",
    "gfx1030, 3,  0, 103,   0,   0, 100",
    "gfx1100, 3,  1, 103, 104,   0, 100",
    "gfx1100, 3,  2, 103, 104, 106, 100",
    "gfx1100, 0,  2,   0,   0,   0,   0",
    "gfx1201, 8,  3, 103,   0, 106, 100"
  })
  void structuredBuffersHaveEachGenerationsCheck(
      String target, int records, int select, int a, int b, int c, int d) {
    TestWave wave = wave(target, load(target, 1) + " v2, v[0:1], s[4:7], s8 idxen offen");
    int format = Target.named(target).atLeast(GFX10) ? UNIFIED_FORMAT_32 : FORMAT_32;
    Descriptors.set(wave, counting(wave).address(), 8, records, format | select << 28);
    wave.vgpr(0, lane -> List.of(1, 1, 3, 0).get(lane % 4));

    wave.vgpr(1, lane -> List.of(4, 8, 0, 0).get(lane % 4)).sgpr(8, 0).run();

    assertThat(wave.vgpr(2)).startsWith(a, b, c, d);
  }

  @ParameterizedTest
  @CsvSource({
    "gfx803, 0x8000, 0x900000, 8", "gfx900, 0x8000, 0x800000, 4",
    "gfx1030, 0x8000, 0x20800000, 4", "gfx1100, 0xc000, 0x20800000, 16"
  })
  void swizzlingFollowsTheManualsFormula(String target, int enable, int lastWord, int element) {
    int stride = 32;
    int indexStride = 16;
    TestWave wave = wave(target, load(target, 1) + " v1, v0, s[4:7], s8 offen offset:4");
    Descriptors.set(wave, counting(wave).address(), enable | stride, -1, lastWord | 1 << 21);

    wave.sgpr(8, 64).vgpr(0, lane -> lane % 7 * 4).run();

    for (int index = 0; index < wave.vgpr(1).length; index++) {
      int offset = index % 7 * 4 + 4;
      int position =
          (index / indexStride * stride + offset / element * element) * indexStride
              + index % indexStride * element
              + offset % element;
      assertThat(wave.vgpr(1)[index]).isEqualTo(100 + (64 + position) / 4);
    }
  }

  @Test
  void strideScaleMultipliesTheStride() {
    TestWave wave = wave("gfx1201", "buffer_load_b32 v1, off, s[4:7], null");
    Descriptors.set(wave, counting(wave).address(), 2, 32, ADD_LANE | 2 << 18 | 1 << 28);

    assertThat(wave.run().vgpr(1)).startsWith(100, 104, 108);
  }

  @Test
  void addr64HasNoRangeCheck() {
    TestWave wave = wave("gfx600", "buffer_load_dword v2, v[0:1], s[4:7], s8 addr64 offset:4");
    long address = counting(wave).address();
    Descriptors.set(wave, 0, 0, 0, 0xf000);
    wave.vgpr(0, lane -> (int) address + 8 * lane).vgpr(1, _ -> (int) (address >> 32));

    assertThat(wave.sgpr(8, 8).run().vgpr(2)).startsWith(103, 105, 107);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfx900", "gfx1100"})
  void aDescriptorWithoutAFormatIsUnbound(String target) {
    TestWave wave = wave(target, load(target, 1) + " v1, off, s[4:7], 0");
    Descriptors.set(wave, counting(wave).address(), 0, 64, 3 << 28);

    assertThat(wave.run().vgpr(1)).containsOnly(0);
  }

  @Test
  void gfx1250CountsBytesIn45BitsAndMayCheckTheRecordToo() {
    TestWave wave = wave("gfx1250", "buffer_load_b32 v2, v[0:1], s[4:7], null idxen offen");
    long size = 1L << 44 | 4;
    wave.sgprPair(4, counting(wave).address() | size << 57);
    wave.sgprPair(6, size >>> 7 | 2L << 44 | 1L << 58 | 1L << 61);

    wave.vgpr(0, lane -> lane).vgpr(1, lane -> 4 * (lane % 3)).run();

    assertThat(wave.vgpr(2)).startsWith(100, 103, 0, 106);
  }

  @Test
  void anAtomicOutOfRangeIsDroppedAndGivesZero() {
    TestWave wave = wave("gfx900", "buffer_atomic_add v1, v0, s[4:7], 0 offen glc");
    Allocation buffer = counting(wave);
    Descriptors.raw(wave, "gfx900", buffer.address(), 8);

    wave.vgpr(0, lane -> 4 * lane).vgpr(1, _ -> 5).run();

    assertThat(wave.vgpr(1)).startsWith(100, 101, 0);
    assertThat(buffer.words()).startsWith(105, 106, 102);
  }

  @Test
  void aRangeLargerThanTheAllocationDoesNotHideAStrayAccess() {
    TestWave wave = wave("gfx900", "buffer_load_dword v1, v0, s[4:7], 0 offen");
    Descriptors.raw(wave, "gfx900", wave.buffer(1, 2).address(), -1);

    assertThatThrownBy(wave.vgpr(0, lane -> 4 * lane)::run).hasMessageContaining("out-of-bounds");
  }

  @ParameterizedTest
  @CsvSource({"gfx900, s_buffer_load_dwordx4", "gfx1250, s_buffer_load_b128"})
  void aScalarLoadGivesZerosPastTheEnd(String target, String mnemonic) {
    TestWave wave = wave(target, mnemonic + " s[12:15], s[4:7], s8 offset:4");
    Descriptors.raw(wave, target, counting(wave).address(), 20);

    wave.sgpr(8, 8).run();

    assertThat(IntStream.range(12, 16).map(wave::sgpr)).containsExactly(103, 104, 0, 0);
  }

  @Test
  void theFetchStatusFollowsTheData() {
    TestWave wave = wave("gfx1100", "buffer_load_b32 v[2:3], off, s[4:7], 0 tfe");
    Descriptors.raw(wave, "gfx1100", counting(wave).address(), 4);

    wave.run();

    assertThat(wave.vgpr(2)).containsOnly(100);
    assertThat(wave.vgpr(3)).containsOnly(0);
  }
}
