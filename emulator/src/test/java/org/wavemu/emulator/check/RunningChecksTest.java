package org.wavemu.emulator.check;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.TestWave;
import org.wavemu.emulator.check.waits.Waits;
import org.wavemu.emulator.dispatch.Tier;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.fault.FaultKind;

/** What the order of instructions alone does not decide: lanes, addresses and indexes. */
class RunningChecksTest {
  private static final Options BASIC = Options.defaults().withChecks(Options.Checks.BASIC);

  /** Even lanes of v[2:3] point into LDS, and odd ones into the buffer at s[4:5]. */
  private static final String MIXED_POINTERS =
      """
      s_mov_b64 s[8:9], src_shared_base
      s_mov_b32 vcc_lo, 0x55555555
      v_cndmask_b32 v2, s4, 0, vcc_lo
      v_mov_b32 v3, s5
      v_cndmask_b32 v3, v3, s9, vcc_lo
      flat_load_b32 v1, v[2:3]
      """;

  private static final String TRANSFER =
      """
      s_mov_b32 m0, 0
      s_nop 0
      global_load_lds_dword v0, s[4:5]
      s_mov_b32 m0, 256
      s_nop 0
      global_load_lds_dword v0, s[4:5]
      """;

  @ParameterizedTest
  @CsvSource({"0x0f, 0xf0, 0", "0x1f, 0xf0, 0x10", "0, -1, 0", "-1, 0, 0", "3, -1, 3"})
  void aLoadHoldsOnlyItsOwnLanes(String loaded, String read, long lanes) {
    String text =
        """
        s_mov_b32 exec_lo, %s
        global_load_b32 v1, v0, s[4:5]
        s_mov_b32 exec_lo, %s
        v_mov_b32 v2, v1
        """
            .formatted(loaded, read);
    assertThat(faultingLanes("gfx1100", text)).isEqualTo(lanes);
  }

  @Test
  void aMoveAcrossLanesReadsThoseThatAreOff() {
    String text =
        """
        s_mov_b32 exec_lo, 1
        global_load_b32 v1, v0, s[4:5]
        s_mov_b32 exec_lo, 2
        v_readlane_b32 s0, v1, 0
        """;
    assertThat(faultingLanes("gfx1100", text)).isEqualTo(1);
  }

  @Test
  void eachTripOfALoopKeepsItsOwnLanes() {
    String text =
        """
        s_mov_b32 exec_lo, 0x1000000
        global_load_b32 v1, v0, s[4:5]
        s_lshl_b32 exec_lo, exec_lo, 1
        s_cbranch_execnz -4
        s_waitcnt vmcnt(2)
        s_mov_b32 exec_lo, 0x7fffffff
        v_mov_b32 v2, v1
        """;
    assertThat(faultingLanes("gfx1100", text)).isEqualTo(0x40000000);
  }

  @ParameterizedTest
  @CsvSource({"vmcnt(0), 0x55555555", "lgkmcnt(0), 0xaaaaaaaa", "vmcnt(0) lgkmcnt(0), 0"})
  void eachLaneOfAFlatLoadNeedsTheCounterOfWhereItWent(String wait, long lanes) {
    String text = MIXED_POINTERS + "s_waitcnt " + wait + "\nv_mov_b32 v4, v1";
    assertThat(faultingLanes("gfx1100", text)).isEqualTo(lanes);
  }

  @Test
  void aFlatLoadFromMemoryAloneNeedsNoWaitForLds() {
    String text =
        """
        v_mov_b32 v2, s4
        v_mov_b32 v3, s5
        flat_load_dword v1, v[2:3]
        s_waitcnt vmcnt(0)
        v_mov_b32 v4, v1
        """;
    assertThat(fault("gfx803", text)).isNull();
  }

  @Test
  void ldsIsNotReadBeforeItsTransferIsWaitedFor() {
    assertThat(fault("gfx942", TRANSFER + "ds_read_b32 v1, v0").cure())
        .isEqualTo("needs `s_waitcnt vmcnt(1)`");
    assertThat(fault("gfx942", TRANSFER + "s_waitcnt vmcnt(1)\nds_read_b32 v1, v0 offset:256"))
        .extracting(Fault::cure)
        .isEqualTo("needs `s_waitcnt vmcnt(0)`");
    assertThat(fault("gfx942", TRANSFER + "s_waitcnt vmcnt(1)\nds_read_b32 v1, v0")).isNull();
    assertThat(fault("gfx942", TRANSFER + "ds_read_b32 v1, v0 offset:512")).isNull();
  }

  @Test
  void anAsynchronousTransferHasItsOwnCounter() {
    String text = "global_load_async_to_lds_b32 v0, v0, s[4:5]\n%s 0\nds_load_b32 v1, v0";
    assertThat(fault("gfx1250", text.formatted("s_wait_loadcnt")).cure())
        .isEqualTo("needs `s_wait_asynccnt 0x0`");
    assertThat(fault("gfx1250", text.formatted("s_wait_asynccnt"))).isNull();
  }

  @Test
  void theFirstToSignalLearnsOfItLate() {
    String text = "s_barrier_signal_isfirst -1\n%s\ns_cselect_b32 s0, 1, 0";
    assertThat(fault("gfx1201", text.formatted("s_nop 0")).cure())
        .isEqualTo("needs `s_wait_kmcnt 0x0`");
    assertThat(fault("gfx1201", text.formatted("s_barrier_wait -1"))).isNull();
  }

  @Test
  void anIndexedMoveUsesTheRegisterThatM0Chooses() {
    String text = "global_load_b32 v7, v0, s[4:5]\ns_mov_b32 m0, %d\nv_movrels_b32 v1, v4";
    assertThat(fault("gfx1100", text.formatted(3)).message()).startsWith("v7 is read");
    assertThat(fault("gfx1100", text.formatted(2))).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "gfx1100 | s_mov_b32 m0, 252; v_movrels_b32 v1, v4 | v256",
        "gfx1100 | s_mov_b32 m0, -1; v_movreld_b32 v4, v1 | v4294967299",
        "gfx1100 | s_mov_b32 m0, 6; s_movrels_b32 s0, s100 | s106",
        "gfx900 | s_mov_b32 s0, 253; s_set_gpr_idx_on s0, gpr_idx(DST); v_mov_b32 v4, 0 | v257",
      })
  void anIndexPastTheAllocationIsAFault(String target, String text, String register) {
    Fault fault = fault(target, text.replace("; ", "\n"));
    assertThat(fault.kind()).isEqualTo(FaultKind.REGISTER_LIMIT);
    assertThat(fault.message()).startsWith(register + " is outside");
  }

  /** A random bit chooses between two loads, so nearly every trip meets a new state. */
  @Test
  void aLoopWithMoreStatesThanAreKeptIsStillChecked() {
    String text =
        """
        s_mov_b32 s0, 1
        s_mov_b32 s1, 40000
        s_mul_i32 s0, s0, 0x19660d
        s_add_u32 s0, s0, 1
        s_bitcmp1_b32 s0, 30
        s_cbranch_scc1 3
        ds_read_b32 v1, v0
        s_branch 2
        ds_read_b32 v2, v0
        s_sub_u32 s1, s1, 1
        s_cbranch_scc0 -12
        ds_read_b32 v3, v0
        ds_read_b32 v1, v0
        v_mov_b32 v4, v3
        """;
    assertThat(faultOf(wave("gfx942", BASIC, text)::run).cure())
        .isEqualTo("needs `s_waitcnt lgkmcnt(1)`");
  }

  @Test
  void aStoppedWaveListsItsPendingLoads() {
    String text = "global_load_b64 v[2:3], v0, s[4:5]\nglobal_load_b32 v1, v0, s[4:5]";
    assertThat(Waits.pending(wave("gfx1100", BASIC, text).runInSteps().wave()))
        .containsExactly(
            new Waits.Pending(0, "v2 to v3", "s_waitcnt vmcnt(1)"),
            new Waits.Pending(8, "v1", "s_waitcnt vmcnt(0)"));
  }

  private static long faultingLanes(String target, String text) {
    Fault fault = fault(target, text);
    return fault == null ? 0 : fault.site().lanes();
  }

  /** The first fault, which must be the same in blocks, in steps and in compiled code. */
  private static Fault fault(String target, String text) {
    Fault fault = faultOf(wave(target, BASIC, text)::run);
    assertThat(faultOf(wave(target, BASIC, text)::runInSteps)).isEqualTo(fault);
    assertThat(faultOf(wave(target, BASIC.withTier(Tier.COMPILED), text)::run)).isEqualTo(fault);
    return fault;
  }

  private static Fault faultOf(Runnable run) {
    try {
      run.run();
      return null;
    } catch (FaultException e) {
      return e.fault();
    }
  }

  private static TestWave wave(String target, Options options, String text) {
    TestWave wave = TestWave.of(target, Target.named(target).defaultWaveSize(), options, text);
    return wave.vgpr(0, lane -> 4 * lane).sgprPair(4, wave.buffer(new int[128]).address());
  }
}
