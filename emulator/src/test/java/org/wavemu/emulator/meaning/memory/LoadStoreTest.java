package org.wavemu.emulator.meaning.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.wavemu.decoder.instruction.Opcode;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.TestWave;
import org.wavemu.memory.Allocation;

/** Every plain load and store of every family moves the bytes that its name says. */
class LoadStoreTest {
  private static final String FAMILY =
      "(s|s_buffer|s_scratch|ds|buffer|flat|global|scratch|cluster)_";
  private static final String TYPE =
      "(_monitor)?(_d16|_d16_hi)?_([bui]\\d+|dword|dwordx\\d)(_d16|_d16_hi)?";
  private static final Pattern SIZE = Pattern.compile("_(?:[bui](\\d+)|dwordx?(\\d?))");

  static List<String> targets() {
    return Slots.TARGETS;
  }

  @ParameterizedTest
  @MethodSource("targets")
  void loadsExtendAndKeepWhatTheyDoNotWrite(String target) {
    List<Opcode> loads = Slots.opcodes(target, FAMILY + "load" + TYPE);
    assertThat(loads).hasSizeGreaterThan(20);
    for (Opcode load : loads) {
      var slots = new Slots(target, load, new Random(1));
      var expected = new ArrayList<ByteBuffer>();
      for (int lane = 0; lane < slots.memory.length; lane++) {
        expected.add(loaded(target, load, slots.memory[lane], Slots.copy(slots.registers[lane])));
      }

      slots.run(Math.ceilDiv(bytes(load), 4), 0, 0);

      assertThat(slots.registers).as(load.mnemonic()).containsExactlyElementsOf(expected);
    }
  }

  private static ByteBuffer loaded(String target, Opcode load, ByteBuffer memory, ByteBuffer into) {
    int bytes = bytes(load);
    if (bytes >= 4) {
      return into.put(0, memory, Slots.AT, bytes);
    }
    int signed = bytes == 1 ? memory.get(Slots.AT) : memory.getShort(Slots.AT);
    int value = load.name().contains("_i") ? signed : signed & ((1 << (8 * bytes)) - 1);
    if (!load.name().contains("d16")) {
      return into.putInt(0, value);
    } else if (!Target.named(target).d16LoadsPreserveOtherHalf()) {
      into.putInt(0, 0);
    }
    return into.putShort(load.name().contains("hi") ? 2 : 0, (short) value);
  }

  @ParameterizedTest
  @MethodSource("targets")
  void storesWriteTheirBytesAndNoOthers(String target) {
    List<Opcode> stores = Slots.opcodes(target, FAMILY + "store" + TYPE);
    assertThat(stores).hasSizeGreaterThan(8);
    for (Opcode store : stores) {
      var slots = new Slots(target, store, new Random(2));
      int from = store.name().contains("hi") ? 2 : 0;
      var expected = new ArrayList<ByteBuffer>();
      for (int lane = 0; lane < slots.memory.length; lane++) {
        expected.add(
            Slots.copy(slots.memory[lane])
                .put(Slots.AT, slots.registers[lane], from, bytes(store)));
      }

      slots.run(0, 1, Math.ceilDiv(bytes(store), 4));

      assertThat(slots.memory).as(store.mnemonic()).containsExactlyElementsOf(expected);
    }
  }

  private static int bytes(Opcode opcode) {
    Matcher size = SIZE.matcher(opcode.name());
    assertThat(size.find()).isTrue();
    return size.group(1) != null
        ? Integer.parseInt(size.group(1)) / 8
        : 4 * Math.max(1, Integer.parseInt("0" + size.group(2)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gfx600  | buffer_wbinvl1; buffer_wbinvl1_sc; s_dcache_inv
          gfx900  | buffer_wbinvl1_vol; s_dcache_inv_vol; s_dcache_wb; s_dcache_wb_vol; ds_nop
          gfx900  | s_dcache_discard s[8:9], 0; s_dcache_discard_x2 s[8:9], 0
          gfx900  | s_atc_probe 7, s[8:9], 0; s_atc_probe_buffer 7, s[8:11], 0
          gfx90a  | buffer_wbl2; buffer_invl2
          gfx942  | buffer_wbl2 sc1; buffer_inv sc1
          gfx1030 | buffer_gl0_inv; buffer_gl1_inv; s_gl1_inv
          gfx1201 | global_inv; global_wb; global_wbinv
          gfx1201 | s_prefetch_data s[8:9], 0, null, 1; s_prefetch_inst s[8:9], 0, null, 1
          gfx1201 | s_prefetch_data_pc_rel 0, null, 1; s_prefetch_inst_pc_rel 0, null, 1
          gfx1201 | s_buffer_prefetch_data s[8:11], 0, null, 1
          gfx1250 | flat_prefetch_b8 v[0:1]; global_prefetch_b8 v0, s[8:9]
          """)
  void cacheControlChangesNothingAndNeverFaults(String target, String text) {
    TestWave wave =
        TestWave.of(target, Target.named(target).defaultWaveSize(), text.replace(';', '\n'));
    Allocation buffer = wave.buffer(1, 2, 3);

    wave.sgprPair(8, buffer.address()).vgpr(0, lane -> lane << 20).run();

    assertThat(buffer.words()).containsExactly(1, 2, 3);
    assertThat(wave.sgprPair(8)).isEqualTo(buffer.address());
  }
}
