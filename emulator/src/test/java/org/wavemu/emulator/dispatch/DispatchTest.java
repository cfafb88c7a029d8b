package org.wavemu.emulator.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.fault.GroupId;
import org.wavemu.kernels.abi.Grid;

class DispatchTest {
  /** Spins until the buffer's first word is {@code s3}. */
  private static final String AWAIT_S3 =
      """
        v_mov_b32 v1, 0
      poll:
        global_load_dword v2, v1, s[0:1] glc
        s_waitcnt vmcnt(0)
        v_cmp_ne_u32 vcc, s3, v2
        s_cbranch_vccnz poll
      """;

  @Test
  void partialGroupsNumberTheirWorkItemsByTheirOwnSize() {
    var launch =
        new TestLaunch(
            "gfx900",
            2,
            5 * 3,
            """
            v_lshl_add_u32 v0, s2, 2, v0
            v_lshl_add_u32 v1, s3, 1, v1
            v_mad_u32_u24 v0, v1, 5, v0
            v_lshlrev_b32 v0, 2, v0
            v_mbcnt_lo_u32_b32 v2, -1, 0
            global_store_dword v0, v2, s[0:1]
            """,
            "system_sgpr_workgroup_id_y 1",
            "system_vgpr_workitem_id 1");

    launch.run(Grid.of(new long[] {5, 3}, new long[] {4, 2})).orThrow();

    assertThat(launch.words()).containsExactly(0, 1, 2, 3, 0, 4, 5, 6, 7, 1, 0, 1, 2, 3, 0);
  }

  @Test
  void systemRegistersFollowTheDescriptorsCountOfUserRegisters() {
    var launch =
        new TestLaunch(
            "gfx900",
            1,
            3,
            "v_lshlrev_b32 v0, 2, s9\n v_mov_b32 v1, s9\n global_store_dword v0, v1, s[0:1]",
            "user_sgpr_count 9");

    launch.run(Grid.of(3, 1)).orThrow();

    assertThat(launch.words()).containsExactly(0, 1, 2);
  }

  @Test
  void aBarrierDoesNotWaitForWavesThatHaveEnded() {
    var launch =
        new TestLaunch(
            "gfx900",
            1,
            128,
            """
              v_cmp_gt_u32 vcc, 0x80, v0
              s_cbranch_vccz done
              v_lshlrev_b32 v1, 2, v0
              ds_write_b32 v1, v0
              s_barrier
              v_xor_b32 v2, 0x1fc, v1
              ds_read_b32 v2, v2
              global_store_dword v1, v2, s[0:1]
            done:
            """,
            "group_segment_fixed_size 512");

    launch.run(Grid.of(256, 256)).orThrow();

    assertThat(launch.words()).isEqualTo(IntStream.range(0, 128).map(i -> 127 - i).toArray());
  }

  @Test
  void onlyTheFirstWaveToSignalIsToldSo() {
    var launch =
        new TestLaunch(
            "gfx1201",
            1,
            1,
            """
            s_barrier_signal_isfirst -1
            s_cselect_b32 s4, 1, 0x100
            s_barrier_wait -1
            s_mov_b32 exec_lo, 1
            v_dual_mov_b32 v0, 0 :: v_dual_mov_b32 v1, s4
            global_atomic_add_u32 v0, v1, s[0:1]
            """);

    launch.run(Grid.of(128, 128)).orThrow();

    assertThat(launch.words()).containsExactly(0x301);
  }

  @Test
  void aNamedBarrierHoldsOnlyItsMembers() {
    var launch =
        new TestLaunch(
            "gfx1250",
            1,
            4,
            """
              s_mov_b32 m0, 0x20003
              s_barrier_init m0
              s_get_barrier_state s4, 3
              s_barrier_join 3
              s_barrier_signal -1
              s_barrier_wait -1
              s_bfe_u32 s5, ttmp8, 0x50019
              s_cmp_lt_u32 s5, 2
              s_cbranch_scc1 member
              s_barrier_join 0
              s_endpgm
            member:
              s_barrier_signal 3
              s_barrier_wait 1
              s_barrier_leave
              s_cselect_b32 s6, 0x100, 0
              s_or_b32 s6, s6, s4
              v_mov_b32 v1, s6
              v_lshlrev_b32 v0, 2, s5
              global_store_b32 v0, v1, s[0:1]
            """);

    launch.run(Grid.of(128, 128)).orThrow();

    // Valid, with two members; the one that leaves last has SCC set.
    assertThat(launch.words()).containsExactlyInAnyOrder(0x21, 0x121, 0, 0);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4})
  void groupsMayWaitForLaterOnes(int threads) {
    var launch =
        new TestLaunch(
            "gfx900",
            threads,
            1,
            "s_sub_u32 s3, 39, s2\n"
                + AWAIT_S3
                + "v_add_u32 v2, 1, v2\n global_store_dword v1, v2, s[0:1] glc");

    launch.run(Grid.of(40 * 64, 64), 0, Launch.DEFAULT_STEP_LIMIT).orThrow();

    assertThat(launch.words()).containsExactly(40);
  }

  @Test
  void groupsThatAllWaitInVainReachTheStepLimitTogether() {
    LaunchResult result =
        new TestLaunch("gfx900", 2, 1, "s_mov_b32 s3, 1\n" + AWAIT_S3)
            .run(Grid.of(500, 1), 0, 20_000);

    assertThat(result.faults()).extracting(Fault::kind).containsExactly(FaultKind.STEP_LIMIT);
    assertThat(result.waveInstructions()).isLessThan(500 * 20_000L / 10);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void theFaultOfTheLowestGroupIsReportedWhateverTheThreads(int threads) {
    var launch =
        new TestLaunch(
            "gfx900",
            threads,
            700 * 64 + 5,
            """
            v_lshl_add_u32 v0, s2, 6, v0
            v_lshlrev_b32 v0, 2, v0
            global_store_dword v0, v0, s[0:1]
            """);

    Fault fault = launch.run(Grid.of(2000 * 64, 64)).faults().getFirst();

    assertThat(fault.kind()).isEqualTo(FaultKind.OUT_OF_BOUNDS);
    assertThat(fault.site().group()).isEqualTo(new GroupId(700, 0, 0));
    assertThat(fault.site().lanes()).isEqualTo(-1L << 5);
    assertThat(fault.site().instruction()).startsWith("global_store_dword");
    assertThat(fault.message()).contains("end of buffer");
  }

  @ParameterizedTest
  @CsvSource({
    // target, work-items, LDS, VGPRs, whether it fits
    "gfx600, 64, 32768, 8, true",
    "gfx600, 64, 32769, 8, false",
    "gfx900, 64, 65536, 8, true",
    "gfx900, 64, 65537, 8, false",
    "gfx900, 1024, 0, 64, true",
    "gfx900, 1024, 0, 65, false",
    "gfx900, 1025, 0, 8, false",
    "gfx1030, 1024, 0, 128, true",
    "gfx1030, 1024, 0, 129, false",
    "gfx1100, 1024, 0, 192, true",
    "gfx1100, 1024, 0, 193, false",
  })
  void aGroupMustFitItsTarget(String target, int items, int lds, int vgprs, boolean fits) {
    LaunchResult result =
        new TestLaunch(target, 1, 1, "", "next_free_vgpr " + vgprs)
            .run(Grid.of(items, items), lds, 100_000);

    assertThat(result.faults().stream().map(Fault::kind).toList())
        .isEqualTo(fits ? List.of() : List.of(FaultKind.LAUNCH_LIMIT));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          s_trap 2                            | TRAP
          s_sethalt 1                         | DEADLOCK
          here: s_branch here                 | STEP_LIMIT
          .long 0xffffffff                    | ILLEGAL_INSTRUCTION
          exp pos0 v0, v0, v0, v0 done        | UNSUPPORTED_INSTRUCTION
          v_mov_b32 v8, 0                     | REGISTER_LIMIT
          s_mov_b32 s40, 0                    | REGISTER_LIMIT
          s_setpc_b64 s[0:1]                  | OUT_OF_BOUNDS
          ds_write_b32 v0, v0                 | OUT_OF_BOUNDS
          s_load_dword s4, s[0:1], 4          | OUT_OF_BOUNDS
          """)
  void aFaultNamesItsInstruction(String instruction, FaultKind kind) {
    Fault fault =
        new TestLaunch("gfx900", 1, 1, instruction).run(Grid.of(64, 64)).faults().getFirst();

    assertThat(fault.kind()).isEqualTo(kind);
    assertThat(fault.kernel()).isEqualTo("k");
    assertThat(fault.site().pc() % 256).isEqualTo(12);
  }
}
