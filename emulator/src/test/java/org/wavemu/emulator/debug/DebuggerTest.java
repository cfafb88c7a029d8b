package org.wavemu.emulator.debug;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.debug.Stop.Reason;
import org.wavemu.emulator.run.Builds;
import org.wavemu.emulator.run.Verdict;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.kernels.cases.Case;
import org.wavemu.testing.Project;

class DebuggerTest {
  /** Each work-item adds 1 to 5 to its element, through a call, LDS and a barrier. */
  private static final String KERNEL =
      """
      k:
        s_load_dwordx2 s[0:1], s[0:1], 0
        v_lshlrev_b32 v1, 2, v0
        v_lshl_add_u32 v2, s2, 9, v1
        s_waitcnt lgkmcnt(0)
        global_load_dword v3, v2, s[0:1]
        s_mov_b32 s4, 0
        s_waitcnt vmcnt(0)
      loop:
        s_call_b64 s[6:7], add
      called:
        ds_write_b32 v1, v3
        s_waitcnt lgkmcnt(0)
        s_barrier
        s_cmp_lt_u32 s4, 5
        s_cbranch_scc1 loop
      store:
        global_store_dword v2, v3, s[0:1]
        s_endpgm
      add:
        s_add_u32 s4, s4, 1
      sum:
        v_add_u32 v3, s4, v3
        s_setpc_b64 s[6:7]
      .amdhsa_kernel k
        .amdhsa_user_sgpr_kernarg_segment_ptr 1
        .amdhsa_group_segment_fixed_size 512
        .amdhsa_next_free_vgpr 4
        .amdhsa_next_free_sgpr 8
      .end_amdhsa_kernel
      """;

  private static final String LAUNCH =
      "[[launch]]\nglobal = [256]\nlocal = [128]\nargs = [\"y\"]\n";

  @TempDir Path folder;

  private Debugger open() throws IOException {
    Files.writeString(folder.resolve("k.s"), KERNEL);
    return open(
        Case.parse(
            "source = \"k.s\"\n"
                + "targets = [\"gfx900\"]\n"
                + "[buffers]\n"
                + "y = { type = \"u32\", count = 256, iota = true }\n"
                + LAUNCH
                + LAUNCH,
            folder));
  }

  private static Debugger open(Case spec) {
    Builds builds = Builds.standard();
    return new Debugger(spec, builds.build(spec, builds.first(spec)), Options.defaults());
  }

  private static long value(Debugger debugger, String name) {
    Lanes lanes = Lanes.parse(name, 64);
    return lanes.register().bits(debugger.wave(), Math.max(0, lanes.lane()));
  }

  private static void assertAt(Debugger debugger, String wave, String label) {
    assertThat(WaveChoice.of(debugger.wave())).hasToString(wave);
    assertThat(debugger.resolve(label)).containsExactly(debugger.wave().pc());
  }

  private static Trigger breakpoint(
      Debugger debugger, String label, String waves, String condition) {
    return new Trigger.Breakpoint(
        debugger.resolve(label), WaveChoice.parse(waves), Condition.parse(condition, 64));
  }

  @Test
  void breakpointsStopInBothDirections() throws IOException {
    try (Debugger debugger = open()) {
      debugger.triggers().add(breakpoint(debugger, "sum", "1:1", "s4 >= 4 && v3[0] < 0x1000"));
      List<Long> sums = new ArrayList<>();
      while (debugger.resume(false).reason() == Reason.TRIGGER) {
        assertAt(debugger, "1:1", "sum");
        sums.add(value(debugger, "v3[0]"));
      }
      assertThat(sums).containsExactly(192L + 6, 192L + 10, 192L + 21, 192L + 25);

      while (debugger.reverse().reason() == Reason.TRIGGER) {
        assertThat(value(debugger, "v3[0]")).isEqualTo(sums.removeLast());
      }
      assertThat(sums).isEmpty();
      assertThat(debugger.time()).isZero();
    }
  }

  @Test
  void stepsGoIntoOverAndOutOfCalls() throws IOException {
    try (Debugger debugger = open()) {
      debugger.triggers().add(breakpoint(debugger, "loop", "0:1", "s4 == 0"));
      debugger.resume(false);

      debugger.step(Stride.INSTRUCTION);
      assertAt(debugger, "0:1", "add");
      debugger.step(Stride.RETURN);
      assertAt(debugger, "0:1", "called");
      for (int i = 0; i < 6; i++) {
        debugger.step(Stride.LINE_OVER_CALLS);
      }
      assertAt(debugger, "0:1", "called");
      assertThat(value(debugger, "s4")).isEqualTo(2);
    }
  }

  @Test
  void theLastWritersOfAnElementAndALaneAreFound() throws IOException {
    try (Debugger debugger = open()) {
      Trigger element = debugger.writeTo(Location.parse("y[70]", debugger.loaded()).orElseThrow());
      assertThat(debugger.backTo(List.of(element))).isEmpty();
      assertThat(debugger.runOut().reason()).isEqualTo(Reason.END);

      assertThat(debugger.backTo(List.of(element)).orElseThrow().message())
          .isEqualTo("written by lane 6");
      assertAt(debugger, "0:1", "store");
      assertThat(value(debugger, "v3[6]")).isEqualTo(70 + 30);

      debugger.backTo(
          List.of(
              new Trigger.RegisterWrite(
                  Lanes.parse("v3[6]", 64), debugger.inThisLaunch(WaveChoice.parse("0:1")), true)));
      assertAt(debugger, "0:1", "sum");
      assertThat(value(debugger, "v3[6]")).isEqualTo(70 + 25);
    }
  }

  @Test
  void aWatchStopsJustAfterTheWrite() throws IOException {
    try (Debugger debugger = open()) {
      Location watched = Location.parse("lds+260", debugger.loaded()).orElseThrow();
      debugger.triggers().add(debugger.writeTo(watched));

      debugger.resume(false);
      debugger.resume(false);

      assertAt(debugger, "0:1", "called+8");
      assertThat(debugger.read(watched.address(), 4)).containsExactly(65 + 1 + 2, 0, 0, 0);
    }
  }

  @Test
  void anyMomentLooksTheSameHoweverItIsReached() throws IOException {
    try (Debugger debugger = open();
        var replayer =
            new Replayer(debugger.loaded().spec(), debugger.loaded().build(), Options.defaults())) {
      List<List<Integer>> states = new ArrayList<>();
      while (!replayer.timeline().waves().isEmpty()) {
        states.add(stateOf(replayer));
        replayer.seek(states.size());
      }
      assertThat(states).hasSize(2 * 4 * (7 + 5 * 9 + 2));

      for (int time : new Random(1).ints(200, 0, states.size()).toArray()) {
        replayer.seek(time);
        assertThat(stateOf(replayer)).as("at %d", time).isEqualTo(states.get(time));
      }
    }
  }

  private static List<Integer> stateOf(Replayer replayer) {
    List<Integer> state =
        new ArrayList<>(
            List.of(Arrays.hashCode(replayer.loaded().place("y").allocation().words())));
    for (Wave wave : replayer.timeline().waves()) {
      // A wave that has ended keeps nothing of its last block.
      int live = wave.status() == Wave.Status.ENDED ? 0 : wave.code().layout().registersEnd();
      state.add(Arrays.hashCode(Arrays.copyOf(wave.frame(), live)));
      state.add(Arrays.hashCode(wave.lds().words()));
    }
    return state;
  }

  static Stream<Path> brokenKernels() {
    return Case.find(List.of(Project.path("corpus/faults"))).stream()
        .filter(
            file -> file.toString().contains(".broken.") && !file.toString().contains("launch-"));
  }

  @ParameterizedTest
  @MethodSource("brokenKernels")
  void aFaultStopsBeforeItsInstruction(Path file) {
    try (Debugger debugger = open(Case.read(file))) {
      Stop stop = debugger.resume(false);
      Verdict verdict = debugger.verdict();

      assertThat(verdict.status()).isEqualTo(Verdict.Status.PASS);
      if (stop.reason() == Reason.END) {
        assertThat(verdict.summary())
            .as("only a comparison faults after the end")
            .startsWith("uninitialized");
        return;
      }
      assertThat(stop.message()).contains(debugger.loaded().spec().expect().fault());
      // A deadlocked wave has already run its wait.
      int pc = verdict.faults().getFirst().fault().site().pc();
      assertThat(debugger.wave().pc())
          .isEqualTo(debugger.wave().status() == Wave.Status.AT_BARRIER ? pc + 4 : pc);
      long time = debugger.time();
      debugger.stepBack();
      assertThat(debugger.resume(false).reason()).isEqualTo(Reason.FAULT);
      assertThat(debugger.time()).isEqualTo(time);
    }
  }
}
