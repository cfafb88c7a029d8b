package org.wavemu.emulator.meaning.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.wavemu.decoder.instruction.ScalarRegisters.EXEC_LO;
import static org.wavemu.decoder.instruction.ScalarRegisters.VCC_LO;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wavemu.emulator.TestWave;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.wave.Layout;

/** The expected values are worked out from the manuals' descriptions of these instructions. */
class ControlTest {
  private static TestWave wave(String target, int lanes, String instructions) {
    return TestWave.of(target, lanes, instructions.replace(";", "\n"));
  }

  @ParameterizedTest
  @CsvSource({
    // branch, SCC, VCC, EXEC, taken
    "s_branch, 0, 0, 1, true",
    "s_cbranch_scc0, 0, 0, 1, true",
    "s_cbranch_scc0, 1, 0, 1, false",
    "s_cbranch_scc1, 1, 0, 1, true",
    "s_cbranch_vccz, 0, 0x100000000, 1, false",
    "s_cbranch_vccnz, 0, 0x100000000, 1, true",
    "s_cbranch_execz, 0, 0, 0, true",
    "s_cbranch_execnz, 0, 0, 0x100000000, true",
    "s_cbranch_cdbgsys, 1, 1, 1, false",
    "s_cbranch_cdbguser, 1, 1, 1, false",
    "s_cbranch_cdbgsys_or_user, 1, 1, 1, false",
    "s_cbranch_cdbgsys_and_user, 1, 1, 1, false",
  })
  void branches(String branch, int scc, long vcc, long exec, boolean taken) {
    TestWave wave =
        wave("gfx900", 64, branch + " 1; s_mov_b32 s0, 0")
            .sgpr(0, 1)
            .sgpr(Layout.SCC, scc)
            .sgprPair(VCC_LO, vcc)
            .exec(exec)
            .run();

    assertThat(wave.sgpr(0)).isEqualTo(taken ? 1 : 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gfx1100 | s_mov_b32 vcc_lo, 0; s_mov_b32 vcc_hi, 1; s_mov_b32 s0, 7; s_cbranch_vccz 1; s_mov_b32 s0, 0 | 7
          gfx900  | s_getpc_b64 s[2:3]; s_getpc_b64 s[4:5]; s_sub_u32 s0, s4, s2 | 4
          gfx900  | s_call_b64 s[2:3], 2; s_add_u32 s0, s0, 1; s_endpgm; s_mov_b32 s0, 5; s_setpc_b64 s[2:3] | 6
          gfx900  | s_getpc_b64 s[2:3]; s_add_u32 s2, s2, 16; s_swappc_b64 s[2:3], s[2:3]; s_lshl_b32 s0, s0, 1; s_endpgm; s_mov_b32 s0, 5; s_setpc_b64 s[2:3] | 10
          gfx1250 | s_mov_b32 s0, 3; s_add_pc_i64 4; s_mov_b32 s0, 0; s_add_co_u32 s0, s0, 1 | 4
          gfx900  | s_getreg_b32 s0, hwreg(HW_REG_MODE, 4, 6) | 0x3f
          gfx900  | s_mov_b32 s1, 6; s_setreg_b32 hwreg(HW_REG_MODE, 0, 2), s1; s_getreg_b32 s0, hwreg(HW_REG_MODE) | 0x3f2
          gfx900  | s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 0; s_getreg_b32 s0, hwreg(HW_REG_MODE) | 0x3c0
          gfx1100 | s_round_mode 6; s_denorm_mode 9; s_getreg_b32 s0, hwreg(HW_REG_MODE, 0, 8) | 0x96
          gfx900  | s_cmp_eq_u32 0, 0; s_mov_b64 vcc, 0; s_getreg_b32 s0, hwreg(HW_REG_STATUS, 0, 11) | 0x401
          gfx900  | s_getreg_b32 s0, hwreg(HW_REG_SH_MEM_BASES, 16, 16); s_mov_b64 s[2:3], src_shared_base; s_lshr_b32 s3, s3, 16; s_xor_b32 s0, s0, s3 | 0
          gfx900  | s_memtime s[2:3]; s_memrealtime s[4:5]; s_cmp_lt_u32 s2, s4; s_cselect_b32 s0, 1, 0 | 1
          gfx1100 | s_sendmsg_rtn_b32 s2, sendmsg(MSG_RTN_GET_REALTIME); s_sendmsg_rtn_b64 s[4:5], sendmsg(MSG_RTN_GET_REALTIME); s_cmp_lt_u32 s2, s4; s_cselect_b32 s0, 1, 0 | 1
          gfx1250 | s_get_shader_cycles_u64 s[2:3]; s_get_shader_cycles_u64 s[4:5]; s_cmp_lt_u32 s2, s4; s_cselect_b32 s0, 1, 0 | 1
          gfx1201 | s_cmp_eq_u32 0, 0; s_alloc_vgpr 32; s_cselect_b32 s0, 1, 0 | 0
          gfx900  | v_mov_b32 v0, 1; s_setvskip 2, 1; v_mov_b32 v0, 2; s_setvskip 2, 0; v_readfirstlane_b32 s0, v0 | 1
          gfx900  | s_mov_b32 s0, 1; s_setkill 0; s_sethalt 0; s_mov_b32 s0, 2; s_setkill 1; s_mov_b32 s0, 3 | 2
          gfx900  | s_mov_b32 s0, 1; s_endpgm_saved; s_mov_b32 s0, 2 | 1
          gfx900  | s_mov_b32 s0, 1; s_endpgm_ordered_ps_done; s_mov_b32 s0, 2 | 1
          """)
  void resultInS0(String target, String instructions, long expected) {
    TestWave wave = wave(target, target.equals("gfx900") ? 64 : 32, instructions).runInSteps();

    assertThat(wave.sgpr(0)).isEqualTo((int) expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gfx900  | s_nop 3; s_sleep 1; s_wakeup; s_setprio 1; s_icache_inv; s_incperflevel 1; s_decperflevel 1; s_ttracedata; s_sendmsg 1; s_waitcnt 0; s_barrier
          gfx1100 | s_clause 1; s_delay_alu 1; s_version 4; s_set_inst_prefetch_distance 1; s_ttracedata_imm 1; s_waitcnt_depctr 0; s_wait_idle; s_wait_event 0
          gfx1100 | s_waitcnt_vscnt null, 0; s_waitcnt_vmcnt null, 0; s_waitcnt_expcnt null, 0; s_waitcnt_lgkmcnt null, 0
          gfx1201 | s_wait_loadcnt 0; s_wait_storecnt 0; s_wait_samplecnt 0; s_wait_bvhcnt 0; s_wait_expcnt 0; s_wait_dscnt 0; s_wait_kmcnt 0; s_sleep_var s0
          gfx1250 | s_wait_loadcnt_dscnt 0; s_wait_storecnt_dscnt 0; s_wait_xcnt 0; s_wait_asynccnt 0; s_wait_tensorcnt 0; s_setprio_inc_wg 1; s_monitor_sleep 1; s_wakeup_barrier 1
          """)
  void hintsChangeNoRegister(String target, String instructions) {
    int lanes = target.equals("gfx900") ? 64 : 32;
    int[] before = wave(target, lanes, "").run().wave().frame().clone();
    TestWave wave = wave(target, lanes, instructions).run();
    before[Layout.PC] = 4 * instructions.split(";", -1).length;

    assertThat(wave.wave().frame()).startsWith(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gfx1030 | s_code_end | illegal-instruction
          gfx1030 | v_illegal | illegal-instruction
          gfx900 | s_rfe_b64 s[0:1] | illegal-instruction
          gfx900 | s_rfe_restore_b64 s[0:1], s2 | illegal-instruction
          gfx900 | s_sendmsghalt 1 | deadlock
          """)
  void someInstructionsCannotRunInAKernel(String target, String instruction, String kind) {
    assertThatThrownBy(wave(target, 64, instruction)::run)
        .isInstanceOf(FaultException.class)
        .hasMessageStartingWith(kind);
  }

  @Test
  void theFirstWaveOfAGroupHasIdZero() {
    assertThat(wave("gfx1010", 64, "s_get_waveid_in_workgroup s0").sgpr(0, 7).run().sgpr(0))
        .isZero();
  }

  @Test
  void gprIndexingMovesTheEnabledOperands() {
    TestWave wave =
        wave(
                "gfx900",
                64,
                "s_set_gpr_idx_on s0, gpr_idx(SRC0); v_add_u32 v0, v1, v1; s_set_gpr_idx_idx 5;"
                    + " s_set_gpr_idx_mode gpr_idx(DST); v_mov_b32 v1, v1; s_set_gpr_idx_off;"
                    + " v_mov_b32 v2, v1")
            .sgpr(0, 2)
            .vgpr(1, _ -> 10)
            .vgpr(3, _ -> 300)
            .run();

    assertThat(wave.vgpr(0)).containsOnly(310);
    assertThat(wave.vgpr(6)).containsOnly(10);
    assertThat(wave.vgpr(2)).containsOnly(10);
  }

  @Test
  void registerBanksReachPastV255() {
    TestWave wave =
        wave("gfx1250", 32, "s_set_vgpr_msb 0xc9; v_sub_nc_u32 v1, v2, v3; s_set_vgpr_msb 0xc900")
            .vgpr(256 + 2, _ -> 50)
            .vgpr(512 + 3, lane -> lane)
            .run();

    assertThat(wave.vgpr(768 + 1)).startsWith(50, 49, 48);
  }

  @ParameterizedTest
  @ValueSource(strings = {"s_cbranch_i_fork s[8:9], 2", "s_cbranch_g_fork s[8:9], s[12:13]"})
  void forkAndJoinRunBothSides(String fork) {
    String instructions =
        "s_getpc_b64 s[12:13]; s_add_u32 s12, s12, 16; "
            + fork
            + "; v_mov_b32 v0, 1; s_branch 1; v_mov_b32 v0, 2; s_cbranch_join s10";
    TestWave wave = wave("gfx900", 64, instructions).sgprPair(8, 0b0110).sgpr(10, 0).run();

    assertThat(wave.vgpr(0)).startsWith(1, 2, 2, 1, 1).endsWith(1);
  }

  @Test
  void aSubvectorLoopRunsEachHalfOnce() {
    long exec = 0x5_0000_0003L;
    TestWave wave =
        wave(
                "gfx1030",
                64,
                "s_subvector_loop_begin s0, 3; v_mov_b32 v0, s1; s_add_u32 s1, s1, 1;"
                    + " s_subvector_loop_end s0, -3")
            .sgpr(1, 1)
            .vgpr(0, _ -> 0)
            .exec(exec)
            .run();

    assertThat(wave.vgpr(0)).startsWith(1, 1, 0).containsSequence(2, 0, 2);
    assertThat(wave.sgprPair(EXEC_LO)).isEqualTo(exec);
  }
}
