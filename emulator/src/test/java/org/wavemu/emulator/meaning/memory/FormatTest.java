package org.wavemu.emulator.meaning.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX11;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wavemu.decoder.instruction.Opcode;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.TestWave;
import org.wavemu.memory.Allocation;

/** Buffer loads and stores that convert. */
class FormatTest {
  private static final int IDENTITY = 0xfac;
  private static final float[] VALUES = {1.5f, -2, 0.25f, 8};

  private static TestWave wave(String target, String text) {
    return TestWave.of(target, Target.named(target).defaultWaveSize(), text).exec(1);
  }

  /** Each has four floats in memory, and as many of them in registers as its name says. */
  @ParameterizedTest
  @ValueSource(strings = {"gfx600", "gfx803", "gfx900", "gfx1030", "gfx1100", "gfx1201"})
  void everyFormattedOpcodeMovesItsComponents(String target) {
    Target named = Target.named(target);
    List<Opcode> opcodes = Slots.opcodes(target, "t?buffer_.*format.*");
    assertThat(opcodes).hasSizeGreaterThanOrEqualTo(16);
    for (Opcode opcode : opcodes) {
      int count = opcode.name().length() - opcode.name().lastIndexOf('_') - 1;
      int[] registers = inRegisters(named, opcode.name(), count);
      int format = named.atLeast(GFX11) ? 63 : named.atLeast(GFX10) ? 77 : 14 | 7 << 4;
      String text =
          "%s %s, off, s[4:7], s8%s"
              .formatted(
                  opcode.mnemonic(),
                  registers.length == 1 ? "v4" : "v[4:" + (3 + registers.length) + "]",
                  opcode.name().startsWith("t") ? " format:" + format : "");
      boolean loads = opcode.name().contains("load");
      TestWave wave = wave(target, text).sgpr(8, 0);
      Allocation buffer = wave.buffer(floats(loads ? 4 : 0));
      int field = named.atLeast(GFX10) ? format << 12 | 3 << 28 : 7 << 12 | 14 << 15;
      Descriptors.set(wave, buffer.address(), 0, 16, field | IDENTITY);
      for (int n = 0; n < registers.length; n++) {
        int value = loads ? 0 : registers[n];
        wave.vgpr(4 + n, _ -> value);
      }

      wave.run();

      assertThat(buffer.words()).as(text).containsExactly(floats(loads ? 4 : count));
      assertThat(IntStream.range(0, registers.length).map(n -> wave.vgpr(4 + n)[0]).toArray())
          .as(text)
          .containsExactly(registers);
    }
  }

  private static int[] floats(int count) {
    return IntStream.range(0, 4)
        .map(n -> n < count ? Float.floatToIntBits(VALUES[n]) : 0)
        .toArray();
  }

  private static int[] inRegisters(Target target, String name, int count) {
    if (!name.contains("d16")) {
      return Arrays.copyOf(floats(count), count);
    }
    int inOne = target.has(Feature.UNPACKED_D16) ? 1 : 2;
    var registers = new int[Math.ceilDiv(count, inOne)];
    for (int n = 0; n < count; n++) {
      int half = name.contains("hi") ? 1 : n % inOne;
      registers[n / inOne] |= (Float.floatToFloat16(VALUES[n]) & 0xffff) << (16 * half);
    }
    return registers;
  }

  /** The numbers of the formats are LLVM's, through the assembler's table of their names. */
  @ParameterizedTest
  @CsvSource({
    "8_UNORM,           00000033, 0.2, 0, 0, 1",
    "8_8_SNORM,         0000817f, 1, -1, 0, 1",
    "8_8_8_8_USCALED,   ff030201, 1, 2, 3, 255",
    "16_16_SSCALED,     fffe0005, 5, -2, 0, 1",
    "16_FLOAT,          0000c100, -2.5, 0, 0, 1",
    "2_10_10_10_UNORM,  400003ff, 1, 0, 0, 0.33333334",
    "10_10_10_2_SNORM,  7fc00001, 1, 0, 0, 1",
    "10_11_11_FLOAT,    702003c0, 1, 2, 0.5, 1",
    "11_11_10_FLOAT,    701001e0, 1, 2, 0.5, 1"
  })
  void componentsConvertBothWays(String format, String bits, float x, float y, float z, float w) {
    for (String target : List.of("gfx1030", "gfx1100")) {
      TestWave wave =
          wave(
              target,
              """
              tbuffer_load_format_xyzw v[4:7], off, s[4:7], 0 format:[BUF_FMT_%1$s]
              tbuffer_store_format_xyzw v[4:7], off, s[4:7], 0 format:[BUF_FMT_%1$s] offset:4
              """
                  .formatted(format));
      int element = Integer.parseUnsignedInt(bits, 16);
      Allocation buffer = wave.buffer(element, 0);
      Descriptors.raw(wave, target, buffer.address(), 8);

      wave.run();

      assertThat(IntStream.range(4, 8).mapToObj(n -> Float.intBitsToFloat(wave.vgpr(n)[0])))
          .containsExactly(x, y, z, w);
      assertThat(buffer.words()).containsExactly(element, element);
    }
  }

  @Test
  void aDescriptorSelectsComponentsAndConstantsEvenOutOfRange() {
    TestWave wave = wave("gfx900", "buffer_load_format_xyzw v[4:7], v0, s[4:7], 0 offen").exec(3);
    int signedPairOfBytes = 5 << 12 | 3 << 15;
    int greenOneRedZero = 5 | 1 << 3 | 4 << 6;
    Descriptors.set(wave, wave.buffer(0xfe07).address(), 0, 3, signedPairOfBytes | greenOneRedZero);

    wave.vgpr(0, lane -> 2 * lane).run();

    assertThat(wave.vgpr(4)).startsWith(-2, 0);
    assertThat(wave.vgpr(5)).startsWith(1, 1);
    assertThat(wave.vgpr(6)).startsWith(7, 0);
    assertThat(wave.vgpr(7)).startsWith(0, 0);
  }

  @Test
  void aStoreClampsToWhatTheFormatHolds() {
    TestWave wave =
        wave(
            "gfx1100", "tbuffer_store_format_xy v[4:5], off, s[4:7], 0 format:[BUF_FMT_8_8_UNORM]");
    Allocation buffer = wave.buffer(0x11111111);
    Descriptors.raw(wave, "gfx1100", buffer.address(), 4);

    wave.vgpr(4, _ -> Float.floatToIntBits(-3)).vgpr(5, _ -> Float.floatToIntBits(7)).run();

    assertThat(buffer.words()).containsExactly(0x1111ff00);
  }
}
