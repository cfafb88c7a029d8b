package org.wavemu.emulator.meaning.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.wavemu.decoder.instruction.Format;
import org.wavemu.decoder.instruction.Opcode;
import org.wavemu.emulator.TestWave;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.memory.Allocation;

class AtomicTest {
  private static final String ATOMICS =
      "(s|s_buffer|buffer|flat|global)_atomic_.*|ds_(add|sub|rsub|inc|dec|min|max|and|or|xor|mskor"
          + "|cmpst|cmpstore|storexchg|wrap|cond_sub|sub_clamp|condxchg32|pk_add)"
          + "(_num)?(_rtn)?_b?[buif]\\d+";

  static List<String> targets() {
    return Slots.TARGETS;
  }

  @ParameterizedTest
  @MethodSource("targets")
  void everyAtomicFollowsItsPseudocode(String target) {
    List<Opcode> atomics = Slots.opcodes(target, ATOMICS);
    assertThat(atomics).hasSizeGreaterThan(90);
    var random = new Random(3);
    for (Opcode atomic : atomics) {
      boolean returns = atomic.format() != Format.DS || atomic.name().contains("_rtn");
      // A scalar atomic has one lane, and so needs several runs to meet each case.
      for (int run = atomic.format() == Format.SMEM ? 6 : 1; run > 0; run--) {
        check(new Slots(target, atomic, random), atomic, returns, random);
      }
    }
  }

  private static void check(Slots slots, Opcode atomic, boolean returns, Random random) {
    var manual = new ManualAtomics(atomic);
    int bytes = 4 * manual.dwords();
    var before = new ArrayList<ByteBuffer>();
    var after = new ArrayList<ByteBuffer>();
    for (int lane = 0; lane < slots.memory.length; lane++) {
      long old = manual.anyValue(random);
      long data = manual.anyValue(random);
      long data2 = manual.anyValue(random);
      put(put(slots.registers[lane], 0, bytes, data), bytes, bytes, data2);
      before.add(Slots.copy(put(slots.memory[lane], Slots.AT, bytes, old)).slice(Slots.AT, bytes));
      after.add(
          put(Slots.copy(slots.memory[lane]), Slots.AT, bytes, manual.apply(old, data, data2)));
    }

    slots.run(returns ? manual.dwords() : 0, manual.operands(), manual.dwords());

    assertThat(slots.memory).as(atomic.mnemonic()).containsExactlyElementsOf(after);
    if (returns) {
      assertThat(Stream.of(slots.registers).map(registers -> registers.slice(0, bytes)))
          .as(atomic.mnemonic())
          .containsExactlyElementsOf(before);
    }
  }

  private static ByteBuffer put(ByteBuffer buffer, int at, int bytes, long value) {
    return bytes == 8 ? buffer.putLong(at, value) : buffer.putInt(at, (int) value);
  }

  @Test
  void anOperandInLdsIsASignedNumberOfDwordsAway() {
    var random = new Random(4);
    List<Opcode> atomics = Slots.opcodes("gfx900", "ds_.*_src2_.*");
    assertThat(atomics).hasSizeGreaterThan(25);
    for (Opcode atomic : atomics) {
      var manual = new ManualAtomics(atomic);
      long old = manual.anyValue(random);
      long data = manual.anyValue(random);
      boolean inRegister = random.nextBoolean();
      String text = atomic.mnemonic() + " v0 offset:" + (inRegister ? 0x8000 : 0x7ffe);
      TestWave wave = TestWave.of("gfx900", 64, text).exec(1);
      wave.vgpr(0, _ -> inRegister ? -2 << 17 | 16 : 16);
      int[] words = {(int) data, (int) (data >> 32), (int) old, (int) (old >> 32)};
      System.arraycopy(words, 0, wave.lds(), 2, 4);

      wave.run();

      long found = (long) wave.lds()[5] << 32 | Integer.toUnsignedLong(wave.lds()[4]);
      assertThat(found).as(text).isEqualTo(manual.apply(old, data, 0));
    }
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          # target, instruction, MODE, memory, data, result
          gfx1100, global_atomic_add_f32, 3f0, 00000001, 00000001, 00000000
          gfx1201, global_atomic_add_f32, 300, 00000001, 00000001, 00000002
          gfx1100, ds_add_f32,            3f0, 00000001, 00000001, 00000002
          gfx1100, ds_add_f32,            3c0, 00000001, 00000001, 00000000
          gfx1100, ds_add_f32,            3f3, 3f800000, 33c00000, 3f800001
          gfx1100, ds_add_f32,            3f0, 7f800000, ff800000, ffc00000
          gfx1100, ds_max_f32,            3f0, 80000000, 00000000, 00000000
          gfx1100, ds_min_f32,            3f0, 00000000, 80000000, 80000000
          gfx1100, ds_max_f32,            3f0, 3f800000, 7fc00000, 3f800000
          gfx1100, ds_max_f32,            3f0, 3f800000, 7f800001, 7fc00001
          gfx1201, ds_max_num_f32,        3f0, 3f800000, 7f800001, 3f800000
          gfx1100, ds_max_f32,            3c0, bf800000, 00000001, 00000001
          """)
  void floatsFollowTheRulesForDenormalsAndNaNs(
      String target, String mnemonic, String mode, String old, String data, String result) {
    boolean inLds = mnemonic.startsWith("ds");
    TestWave wave = TestWave.of(target, 32, mnemonic + (inLds ? " v0, v1" : " v0, v1, s[8:9]"));
    Allocation buffer = wave.buffer(0);
    int[] words = inLds ? wave.lds() : buffer.words();
    words[0] = Integer.parseUnsignedInt(old, 16);
    wave.exec(1).sgprPair(8, buffer.address()).sgpr(Layout.MODE, Integer.parseInt(mode, 16));

    wave.vgpr(0, _ -> 0).vgpr(1, _ -> Integer.parseUnsignedInt(data, 16)).run();

    assertThat(words[0]).isEqualTo(Integer.parseUnsignedInt(result, 16));
  }

  @Test
  void lanesAtOneAddressEachSeeAnotherOldValue() {
    TestWave wave = TestWave.of("gfx1100", 32, "ds_add_rtn_u32 v2, v0, v1");
    wave.lds()[0] = 0;

    wave.vgpr(0, _ -> 0).vgpr(1, _ -> 1).run();

    assertThat(wave.vgpr(2)).containsExactlyInAnyOrder(IntStream.range(0, 32).toArray());
    assertThat(wave.lds()[0]).isEqualTo(32);
  }

  @ParameterizedTest
  @CsvSource({
    "'ds_add_u32 v0, v2', 2, not aligned",
    "'ds_add_u64 v0, v[2:3]', 4, not aligned",
    "'ds_add_u32 v0, v2', 4096, past the end"
  })
  void aBadAddressIsAFault(String text, int address, String message) {
    TestWave wave = TestWave.of("gfx1100", 32, text).vgpr(0, _ -> address);

    assertThatThrownBy(wave::run).isInstanceOf(FaultException.class).hasMessageContaining(message);
  }
}
