package org.wavemu.decoder.instruction;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wavemu.decoder.target.Target;

/** What the decoder makes of bytes from {@code llvm-mc}, beyond what their text shows. */
class InstructionTest {
  private static Instruction decode(String target, String hex) {
    Target named = Target.named(target);
    return new Decoder(named, named.defaultWaveSize()).decode(HexFormat.of().parseHex(hex), 0);
  }

  @ParameterizedTest
  @CsvSource({
    "gfx600, 0105004a, v_add_i32, v_add_co_u32", // v_add_i32 v0, vcc, v1, v2
    "gfx803, 01050032, v_add_u32, v_add_co_u32", // v_add_u32 v0, vcc, v1, v2
    "gfx900, 01050068, v_add_u32, v_add_nc_u32", // v_add_u32 v0, v1, v2
    "gfx900, 00009cd201050200, v_add_i32, v_add_nc_i32", // v_add_i32 v0, v1, v2
    "gfx900, 01020089, s_andn2_b32, s_and_not1_b32", // s_andn2_b32 s0, s1, s2
    "gfx900, 00006ed802000000, ds_read2_b32, ds_load_2addr_b32", // ds_read2_b32 v[0:1], v2
    "gfx1201, 01020080, s_add_co_u32, s_add_u32", // s_add_co_u32 s0, s1, s2
    "gfx1201, 0105002c, v_max_num_f32, v_max_num_f32", // v_max_num_f32 v0, v1, v2
  })
  void aMeaningHasOneNameOnAllGenerations(String target, String hex, String mnemonic, String name) {
    Opcode opcode = decode(target, hex).opcode();

    assertThat(opcode.mnemonic()).isEqualTo(mnemonic);
    assertThat(opcode.name()).isEqualTo(name);
  }

  @Test
  void shortAndLongFormsHaveTheSameOperands() {
    // v_addc_co_u32_e32 v0, vcc, v1, v2, vcc
    Instruction brief = decode("gfx900", "01050038");
    // v_addc_co_u32_e64 v0, vcc, v1, v2, vcc
    Instruction full = decode("gfx900", "006a1cd10105aa01");

    assertThat(brief.operands()).isEqualTo(full.operands());
    assertThat(brief.operand(Role.SRC2).index()).isEqualTo(ScalarRegisters.VCC_LO);
    assertThat(List.of(brief.size(), full.size())).containsExactly(4, 8);
  }

  @Test
  void theConstantOfFmamkIsItsSecondSource() {
    // v_fmamk_f32 v0, v1, 0x41200000, v3
    Instruction instruction = decode("gfx1100", "0107005800002041");

    assertThat(instruction.operand(Role.SRC1).bits()).isEqualTo(Float.floatToRawIntBits(10));
    assertThat(instruction.operand(Role.SRC2).index()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({
    "gfx1100, c102007e, ffffffff", // v_mov_b32 v0, -1
    "gfx1100, f0020064, 3800", // v_add_f16 v0.l, 0.5, v1.l
    "gfx1100, 000027d7f0040200, 3fe0000000000000", // v_add_f64 v[0:1], 0.5, v[2:3]
    "gfx1100, 000027d7ff04020000002440, 4024000000000000", // v_add_f64 v[0:1], 0x40240000, v[2:3]
    "gfx1100, c20180be, fffffffffffffffe", // s_mov_b64 s[0:1], -2
    "gfx1100, ff0180be00000080, 80000000", // s_mov_b64 s[0:1], 0x80000000
    "gfx1100, ff00a27c00000080, ffffffff80000000", // v_cmp_lt_i64 vcc_lo, 0x80000000, v[0:1]
    "gfx1100, 000020ccf2020a04, 3f800000", // v_fma_mix_f32 v0, 1.0, v1, v2
    "gfx1100, 008000b0, ffff8000", // s_movk_i32 s0, 0x8000
    "gfx1250, fe0180be9a78563412000000, 123456789a", // s_mov_b64 s[0:1], 0x123456789a
  })
  void aConstantHasTheBitsOfItsType(String target, String hex, String bits) {
    assertThat(Long.toHexString(decode(target, hex).operand(Role.SRC0).bits())).isEqualTo(bits);
  }

  @ParameterizedTest
  @CsvSource({
    "gfx700, 8003e8be, 128", // s_mov_b32 flat_scratch_lo, 0
    "gfx900, 8000e6be, 128", // s_mov_b32 flat_scratch_lo, 0
    "gfx803, 8000f0be, 108", // s_mov_b32 ttmp0, 0
    "gfx1010, 8003fcbe, 124", // s_mov_b32 m0, 0
    "gfx1100, 8000fdbe, 124", // s_mov_b32 m0, 0
  })
  void scalarRegistersHaveOneNumbering(String target, String hex, int number) {
    assertThat(decode(target, hex).operand(Role.DST).index()).isEqualTo(number);
  }

  @ParameterizedTest
  @CsvSource({
    "gfx600, 040300c0, 16", // s_load_dword s0, s[2:3], 0x4
    "gfx700, ff0200c000100000, 16384", // s_load_dword s0, s[2:3], 0x1000
    "gfx900, f89f50dc00007f00, -8", // global_load_dword v0, v[0:1], off offset:-8
  })
  void offsetsAreInBytes(String target, String hex, int bytes) {
    assertThat(decode(target, hex).get(Modifier.OFFSET)).isEqualTo(bytes);
  }

  @Test
  void anAtomicHasADestinationOnlyIfItReturns() {
    // buffer_atomic_cmpswap v[4:5], off, s[0:3], 0
    assertThat(decode("gfx900", "000004e100040080").has(Role.DST)).isFalse();
    // buffer_atomic_cmpswap v[4:5], off, s[0:3], 0 glc
    assertThat(decode("gfx900", "004004e100040080").operand(Role.DST))
        .extracting(Operand::index, Operand::dwords)
        .containsExactly(4, 1);
  }

  @Test
  void aPairHasTwoHalvesAndOneSize() {
    // v_dual_fmac_f32 v0, v1, v2 :: v_dual_mov_b32 v3, 0x1234
    Instruction pair = decode("gfx1100", "010510c8ff00020034120000");

    assertThat(List.of(pair.name(), pair.second().name()))
        .containsExactly("v_fmac_f32", "v_mov_b32");
    assertThat(pair.operand(Role.SRC2).index()).isZero();
    assertThat(pair.second().operand(Role.DST).index()).isEqualTo(3);
    assertThat(pair.size()).isEqualTo(12);
  }

  @Test
  void anUnusedFieldIsIgnored() {
    // Triton writes zero in the third source of the scale prefix, where LLVM 22 demands v0.
    Instruction instruction = decode("gfx1250", "000035cc1a030200122033cc0a050202");

    assertThat(instruction.name()).isEqualTo("v_wmma_scale_f32_16x16x128_f8f6f4");
  }

  @Test
  void banksShowAsComments() {
    // v_add_f32 v1, v2, v3
    Instruction instruction = decode("gfx1250", "02070206");

    assertThat(Printer.print(VgprFields.inBanks(instruction, 0x48)))
        .isEqualTo("v_add_f32_e32 v1 /*v257*/, v2, v3 /*v515*/");
  }
}
