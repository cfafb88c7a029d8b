package org.wavemu.emulator.meaning.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.wavemu.decoder.target.Generation.GFX12_5;
import static org.wavemu.decoder.target.Generation.GFX9;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.TestWave;
import org.wavemu.memory.AddressSpace;
import org.wavemu.memory.Allocation;

/** Scalar, flat, global and scratch addresses. Word n of a buffer holds 100 + n. */
class AddressingTest {
  private static TestWave wave(String target, String text) {
    TestWave wave = TestWave.of(target, Target.named(target).defaultWaveSize(), text);
    return wave.sgprPair(8, wave.buffer(IntStream.range(100, 400).toArray()).address() + 400);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gfx700  | s_load_dword s0, s[8:9], 0x3                       | 0  | 203
          gfx803  | s_load_dword s0, s[8:9], s2                        | 11 | 202
          gfx900  | s_load_dword s0, s[8:9], s2 offset:-0x4            | 12 | 202
          gfx900  | s_scratch_load_dword s0, s[8:9], s2 offset:0x4     | 2  | 233
          gfx1201 | s_load_b32 s0, s[8:9], s2 offset:0x2               | 6  | 201
          gfx1250 | s_load_b32 s0, s[8:9], s2 offset:0x4 scale_offset  | 3  | 204
          """)
  void scalarOffsets(String target, String text, int register, int expected) {
    assertThat(wave(target, text).sgpr(2, register).run().sgpr(0)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gfx900  | global_load_dword v2, v0, s[8:9] offset:-8        | 4  | 198 | 199
          gfx1030 | global_load_dword_addtid v2, s[8:9] offset:8      | 0  | 202 | 203
          gfx1250 | global_load_b32 v2, v0, s[8:9]                    | -8 | 200 | 198
          gfx1250 | global_load_b96 v[2:4], v0, s[8:9] scale_offset   | -1 | 200 | 197
          gfx1250 | flat_load_b64 v[2:3], v0, s[8:9] scale_offset     | 1  | 200 | 202
          """)
  void vectorOffsets(String target, String text, int step, int first, int second) {
    assertThat(wave(target, text).vgpr(0, lane -> step * lane).run().vgpr(2))
        .startsWith(first, second);
  }

  @Test
  void theOnlyWaveOfAGroupIsNumberZero() {
    assertThat(wave("gfx1010", "s_get_waveid_in_workgroup s0").sgpr(0, 9).run().sgpr(0)).isZero();
  }

  @Test
  void beforeGfx1250AVectorOffsetIsUnsigned() {
    TestWave wave = wave("gfx1201", "global_load_b32 v2, v0, s[8:9]").vgpr(0, _ -> -4);

    assertThatThrownBy(wave::run).hasMessageContaining("out-of-bounds");
  }

  @Test
  void aStoreMayTakeItsAddressFromTheLane() {
    TestWave wave = TestWave.of("gfx1100", 32, "global_store_addtid_b32 v1, s[8:9] offset:4");
    Allocation buffer = wave.buffer(0, 0, 0, 0);

    wave.exec(0b101).sgprPair(8, buffer.address()).vgpr(1, lane -> 7 + lane).run();

    assertThat(buffer.words()).containsExactly(0, 7, 0, 9);
  }

  @ParameterizedTest
  @CsvSource({
    "gfx803, flat_store_dword",
    "gfx900, flat_store_dword",
    "gfx1030, flat_store_dword",
    "gfx1100, flat_store_b32",
    "gfx1250, flat_store_b32"
  })
  void eachLaneOfAFlatAccessFindsItsOwnSpace(String target, String store) {
    TestWave wave = wave(target, store + " v[0:1], v2").exec(0b111);
    Target named = Target.named(target);
    Allocation buffer = wave.buffer(0, 0, 0);
    long owner = named.atLeast(GFX12_5) ? 2L << 52 : 0;
    long[] bases = {
      buffer.address(), AddressSpace.LDS_APERTURE, AddressSpace.PRIVATE_APERTURE + owner
    };
    if (named.before(GFX9)) {
      wave.sgprPair(ScalarRegisters.FLAT_SCRATCH_LO, 256);
    }
    wave.vgpr(0, lane -> (int) bases[lane % 3] + 8).vgpr(1, lane -> (int) (bases[lane % 3] >> 32));

    wave.vgpr(2, lane -> 70 + lane).run();

    assertThat(buffer.words()[2]).isEqualTo(70);
    assertThat(wave.lds()[2]).isEqualTo(71);
    assertThat(wave.wave().scratch().words()[2 * named.defaultWaveSize() + 2]).isEqualTo(72);
  }

  @Test
  void scratchAddsAllThreeOffsetsAndMayBeMisaligned() {
    TestWave wave =
        wave(
            "gfx1201",
            """
            scratch_store_b64 off, v[2:3], off offset:8
            scratch_load_b32 v4, v0, s2 offset:-4
            """);
    wave.vgpr(2, lane -> 0x33221100 + (lane << 24)).vgpr(3, _ -> 0x77665544);

    wave.sgpr(2, 16).vgpr(0, lane -> lane % 4 - 4).run();

    assertThat(wave.vgpr(4)).startsWith(0x33221100, 0x44342211, 0x55443522, 0x66554436);
  }

  @ParameterizedTest
  @CsvSource({"256, past the end", "-4, 4 bytes before the start", "0x8000000, past the end"})
  void scratchOutsideTheLanesOwnIsAFault(int offset, String message) {
    TestWave wave = wave("gfx1100", "scratch_store_b32 v0, v0, off").vgpr(0, _ -> offset);

    assertThatThrownBy(wave::run).hasMessageContaining(message).hasMessageContaining("scratch");
  }

  @ParameterizedTest
  @CsvSource({"global, 's[8:9]', 64", "scratch, off, 0"})
  void aBlockMovesTheRegistersThatM0Names(String space, String base, int step) {
    TestWave wave =
        wave(
            "gfx1201",
            """
            s_mov_b32 m0, 7
            %1$s_store_block v0, v[32:63], %2$s
            s_mov_b32 m0, 5
            %1$s_load_block v[64:95], v0, %2$s
            """
                .formatted(space, base));
    IntStream.range(0, 3).forEach(n -> wave.vgpr(32 + n, lane -> 10 * lane + n));

    wave.exec(3).vgpr(0, lane -> step * lane).vgpr(65, _ -> -1).run();

    assertThat(wave.vgpr(64)).startsWith(0, 10);
    assertThat(wave.vgpr(65)).startsWith(-1, -1);
    assertThat(wave.vgpr(66)).startsWith(2, 12);
  }
}
