package org.wavemu.emulator.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.dispatch.Tier;
import org.wavemu.emulator.lowering.Monitor;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.device.Gpus;
import org.wavemu.emulator.timing.device.Parameter;
import org.wavemu.emulator.timing.issue.Stall;
import org.wavemu.emulator.timing.issue.Unit;
import org.wavemu.emulator.timing.replay.Site;
import org.wavemu.emulator.wave.Group;

/** Expected rates are worked out from the manuals: lanes, passes and banks. */
class CycleModelTest {
  private static final String FMAS =
      "v_fma_f32 v1, v0, v0, v0\nv_fma_f32 v2, v0, v0, v0\n".repeat(500);

  private static Site siteOf(LaunchTiming launch, Unit unit) {
    return launch.replay().sites().stream()
        .filter(site -> site.op().unit() == unit)
        .findFirst()
        .orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    // Four SIMDs, each with eight waves in the end, and the cycles of one instruction.
    "gfx942, 64, 4",
    "gfx1030, 32, 1",
    "gfx1030, 64, 2",
    "gfx1100, 32, 1",
    "gfx1100, 64, 1"
  })
  void aFullDeviceRunsAtItsPeakRate(String target, int lanes, int cycles) {
    int units =
        Gpus.forTarget(Target.named(target)).whole(Parameter.COMPUTE_UNITS)
            / (target.equals("gfx942") ? 1 : 2);
    LaunchTiming launch = new Microkernel(target, lanes, FMAS).run(8L * units, 4 * lanes);
    assertThat((double) launch.cycles()).isCloseTo(8 * 1000.0 * cycles, withinPercentage(8));
  }

  @Test
  void aWave64SkipsAHalfWithNoActiveLane() {
    long whole = new Microkernel("gfx1030", 64, FMAS).run().cycles();
    long half = new Microkernel("gfx1030", 64, "s_mov_b32 exec_hi, 0\n" + FMAS).run().cycles();

    assertThat(whole - half).isBetween(980L, 1000L);
  }

  @Test
  void fiveWavesHideTheLatencyOfAChain() {
    var chain =
        new Microkernel(
            "gfx1100", "s_delay_alu instid0(VALU_DEP_1)\nv_add_f32 v1, v1, v1\n".repeat(1000));
    for (int wavesPerSimd : List.of(1, 5, 8)) {
      assertThat((double) chain.run(1, 4 * 32 * wavesPerSimd).cycles())
          .isCloseTo(1000 * Math.max(5, wavesPerSimd), withinPercentage(10));
    }
  }

  @Test
  void aLargeGridIsSampledAndTakesTimeInProportion() {
    var kernel =
        new Microkernel("gfx942", "v_rcp_f32 v1, v0\n".repeat(30))
            .on(Gpus.find("mi300a").with(Parameter.COMPUTE_UNITS, 4));
    LaunchTiming launch = kernel.run(4 * 1000, 256);
    assertThat(launch.extrapolated()).isTrue();
    assertThat((double) launch.cycles()).isCloseTo(1000 * 30 * 16, withinPercentage(2));
  }

  @Test
  void theLongestGroupOfASmallGridSetsTheTime() {
    String body =
        """
        s_cmp_eq_u32 s2, %d
        s_movk_i32 s8, 1000
        s_cmovk_i32 s8, 4000
        again:
        s_sub_u32 s8, s8, 1
        s_cmp_lg_u32 s8, 0
        s_cbranch_scc1 again
        """;
    double sampled = (double) new Microkernel("gfx942", body.formatted(0)).run(20, 64).cycles();
    double unsampled = (double) new Microkernel("gfx942", body.formatted(7)).run(20, 64).cycles();
    assertThat(sampled).isCloseTo(4000 * (4 + 8 + 20), withinPercentage(1));
    assertThat(unsampled).isCloseTo(sampled, withinPercentage(2));
  }

  @Test
  void aBarrierHoldsEachWaveForTheSlowest() {
    String body =
        """
        v_readfirstlane_b32 s8, v0
        s_cmp_eq_u32 s8, 0
        s_cbranch_scc0 meet
        s_sleep 50
        meet:
        s_barrier
        """;
    Site barrier = siteOf(new Microkernel("gfx942", body).run(1, 256), Unit.BARRIER);
    assertThat((double) barrier.cycles(Stall.BARRIER)).isCloseTo(3 * 50 * 64, withinPercentage(2));
  }

  @ParameterizedTest
  @CsvSource({"2, 2", "3, 4", "7, 64"})
  void bankConflictsAreCounted(int shift, int cycles) {
    Site read =
        siteOf(
            new Microkernel(
                    "gfx942", "v_lshlrev_b32 v0, %d, v0\nds_read_b32 v1, v0".formatted(shift))
                .run(),
            Unit.LDS);
    assertThat(read.ldsCycles()).isEqualTo(cycles);
    assertThat(read.leastLdsCycles()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"2, 2", "4, 8", "8, 64"})
  void linesAreCounted(int shift, int lines) {
    String body = "v_lshlrev_b32 v0, %d, v0\nglobal_load_dword v1, v0, s[4:5]".formatted(shift);
    Site load = siteOf(new Microkernel("gfx942", body).run(), Unit.VECTOR_MEMORY);
    assertThat(load.lines()).isEqualTo(lines);
    assertThat(load.leastLines()).isEqualTo(2);
  }

  @Test
  void aColdLoadComesFromDramAndAWarmOneFromL2() {
    var kernel = new Microkernel("gfx942", "global_load_dword v1, v0, s[4:5]\ns_waitcnt vmcnt(0)");
    // RRZE's pointer chase takes 213 cycles in the MI300A's L2, and 813 in its DRAM.
    assertThat(kernel.lastGap()).isCloseTo(213, within(8L));
    assertThat(kernel.cold().lastGap()).isCloseTo(813, within(12L));
  }

  @Test
  void theFigureIsTheSameForAnyThreadsAndTier() {
    String gather =
        """
        v_lshl_add_u32 v0, s2, 8, v0
        s_mov_b32 s9, 0x9e3779b1
        v_mul_lo_u32 v1, v0, s9
        v_lshrrev_b32 v1, 8, v1
        v_and_b32 v1, -4, v1
        global_load_dword v2, v1, s[4:5]
        s_waitcnt vmcnt(0)
        """;
    Set<Long> figures = new HashSet<>();
    for (int threads : List.of(1, 2, 5)) {
      Tier tier = threads == 2 ? Tier.COMPILED : Tier.INTERPRETED;
      figures.add(
          new Microkernel("gfx90a", gather)
              .buffer(1 << 24, _ -> {})
              .with(options -> options.withThreads(threads).withTier(tier))
              .run(1500, 256)
              .cycles());
    }
    assertThat(figures).hasSize(1);
  }

  @Test
  void aKernelThatSpinsGivesOneFigureWithoutItsFruitlessLaps() {
    String waitForTheLastGroup =
        """
          v_mov_b32 v1, 0
          v_mov_b32 v2, 1
          global_atomic_add v1, v2, s[4:5]
        again:
          global_load_dword v3, v1, s[4:5] glc
          s_waitcnt vmcnt(0)
          v_cmp_gt_u32 vcc, 60, v3
          s_cbranch_vccnz again
        """;
    Set<Long> figures = new HashSet<>();
    for (int threads : List.of(1, 2, 5)) {
      figures.add(
          new Microkernel("gfx90a", waitForTheLastGroup)
              .with(options -> options.withThreads(threads))
              .run(60, 1)
              .cycles());
    }
    assertThat(figures).singleElement().matches(cycles -> cycles < 4000, "a few trips to L2");
  }

  @Test
  void aWavesClockCountsAsItRuns() {
    var clocks = new ArrayList<Long>();
    Gpu gpu = Gpus.find("mi300a");
    Monitor reader =
        new Monitor() {
          @Override
          public void groupEnds(Group group) {
            clocks.add(WaveClock.cycles(group.wave(0)));
          }
        };
    new Microkernel("gfx942", FMAS)
        .with(options ->
            options.withMonitor(code -> new WaveClock(gpu, code)).withMonitor(_ -> reader))
        .run(2, 64);
    // A hit in the scalar cache, its wait, a thousand instructions, and the end.
    assertThat(clocks).containsExactly(48L + 4 + 4000 + 4, 48L + 4 + 4000 + 4);
  }
}
