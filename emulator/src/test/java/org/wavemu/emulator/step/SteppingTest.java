package org.wavemu.emulator.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.check.waits.Waits;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.kernels.data.ElementType;
import org.wavemu.testing.Project;

class SteppingTest {
  private static final Machine GFX1100 = Machine.of("gfx1100");

  @Test
  void aStepTellsWhatChanged() {
    SteppedWave wave =
        GFX1100
            .wave("v_add_co_u32 v2, vcc_lo, v0, 1")
            .exec(0b0101)
            .vgpr(0, lane -> lane - 1)
            .set("v2", 0)
            .set("vcc", 0);

    Executed step = wave.step();

    assertThat(step.changes())
        .containsExactly(
            new Executed.Change(Register.named("vcc", 32), 0, 0, 1),
            new Executed.Change(Register.named("v2", 32), 2, 0, 2));
    assertThat(step).asString().containsSubsequence("v_add_co_u32", "vcc_lo = 0x1", "v2 = [2]0x2");
    assertThat(wave.hasEnded()).isTrue();
    assertThatThrownBy(wave::step).hasMessage("the wave has ended");
  }

  @Test
  void registersTakeAnyType() {
    SteppedWave wave =
        GFX1100
            .wave("v_add_f64 v[2:3], v[0:1], 0.5\n v_mul_f16 v5, v4, v4")
            .set("v[0:1]", ElementType.F64, lane -> lane)
            .set("v4", ElementType.F16, _ -> 1.5)
            .run();

    assertThat(wave.get("v[2:3]", ElementType.F64)).startsWith(0.5, 1.5, 2.5);
    assertThat(wave.get("v5", ElementType.F16)).containsOnly(2.25);
  }

  @Test
  void runsToLabelsAndConditions() {
    SteppedWave wave =
        GFX1100
            .wave(
                """
                top: s_add_u32 s0, s0, 1
                s_cmp_lt_u32 s0, 9
                s_cbranch_scc1 top
                done: s_nop 0
                """)
            .sgpr(0, 0);

    assertThat(wave.runTo("top").sgpr(0)).isEqualTo(1);
    assertThat(wave.runUntil(each -> each.sgpr(0) == 5).pc()).isEqualTo(4);
    assertThat(wave.runTo("done").scc()).isFalse();
    assertThat(wave.sgpr(0)).isEqualTo(9);
    assertThatThrownBy(() -> wave.runTo("dome")).hasMessageContaining("done");
  }

  @Test
  void aLoadIsPendingAndTakesCyclesUntilItsWait() {
    SteppedWave wave =
        GFX1100
            .wave(
                """
                global_load_b32 v1, v0, s[0:1]
                s_waitcnt vmcnt(0)
                ds_store_b32 v0, v1 offset:8
                """)
            .exec(3)
            .vgpr(0, lane -> 4 * lane);
    wave.set("s[0:1]", wave.buffer(new int[] {7, 9}).address());

    wave.step();
    long issued = wave.cycles();
    assertThat(wave.pendingWaits()).extracting(Waits.Pending::registers).containsExactly("v1");
    wave.step();
    assertThat(wave.pendingWaits()).isEmpty();
    assertThat(wave.step().stores())
        .containsExactly(
            new Executed.Stored(0, "LDS", 8, "07000000"),
            new Executed.Stored(1, "LDS", 12, "09000000"));
    assertThat(wave.cycles()).isGreaterThan(issued + 20);
    assertThat(wave.readLds(8, 2)).containsExactly(7, 9);
  }

  @Test
  void whatIsSetIsDefinedAndTheRestIsNot() {
    String text =
        "ds_load_b32 v1, v0\n s_waitcnt lgkmcnt(0)\n ds_load_b32 v2, v1\n s_waitcnt lgkmcnt(0)";

    assertThat(GFX1100.wave(text).set("v0", 0).writeLds(0, 4, 77).run().vgpr(2)).containsOnly(77);
    assertThatThrownBy(GFX1100.wave(text).set("v0", 0)::run)
        .hasMessageStartingWith("uninitialized");
  }

  @Test
  void aFaultLeavesTheRegistersAsTheyWere() {
    SteppedWave wave =
        GFX1100.wave("global_load_b32 v1, v0, s[0:1]").vgpr(0, lane -> 4 * lane).set("v1", 5);
    wave.set("s[0:1]", wave.buffer(new int[31]).address());

    assertThatThrownBy(wave::step)
        .isInstanceOf(FaultException.class)
        .hasMessageContaining("lane 31");
    assertThat(wave.vgpr(1)).containsOnly(5);
    assertThat(wave.pc()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s4",
        "s[4:5]",
        "v255",
        "v[2:5]",
        "a3",
        "vcc",
        "exec_hi",
        "m0",
        "scc",
        "mode",
        "ttmp9",
        "flat_scratch"
      })
  void registersKeepTheirNames(String name) {
    assertThat(Register.named(name, 64)).hasToString(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"s106", "v[3:2]", "v256", "a0", "r1", ""})
  void aRegisterThatIsNotThereIsRefused(String name) {
    assertThatThrownBy(() -> GFX1100.wave("").get(name)).isInstanceOf(InputException.class);
  }

  @Test
  void aPausedWaveCanBeChangedBeforeTheKernelGoesOn() {
    var y = new float[128];
    KernelLaunch saxpy = saxpy(y);

    SteppedWave wave =
        saxpy
            .pause(1, 1)
            .runUntil(
                each -> !each.history().isEmpty() && !each.history().getLast().stores().isEmpty());
    assertThat(wave.history().getLast().stores().getFirst().offset()).isEqualTo(4 * 96);
    saxpy.run();
    assertThat(y).containsOnly(2);

    saxpy.pause(0, 1).exec(0);
    saxpy.run();
    assertThat(Arrays.copyOfRange(y, 31, 65)).startsWith(4, 2).endsWith(2, 4);
  }

  @Test
  void aListenerHearsEveryInstructionOfTheChosenWavesAlone() {
    List<Executed> heard = new ArrayList<>();
    var y = new float[128];

    saxpy(y).trace(wave -> wave.group().id(0) == 1 && wave.index() == 0, heard::add);

    assertThat(heard).extracting(each -> each.group().x() + ":" + each.wave()).containsOnly("1:0");
    assertThat(heard).extracting(Executed::pc).isSorted().doesNotHaveDuplicates();
    assertThat(heard.getLast().instruction()).isEqualTo("s_endpgm");
    assertThat(y).containsOnly(2);
  }

  private static KernelLaunch saxpy(float[] y) {
    var ones = new float[y.length];
    Arrays.fill(ones, 1);
    return GFX1100
        .kernel(Project.path("examples/saxpy.hsaco"), "saxpy")
        .grid(y.length, 64)
        .arguments(2f, ones, y, y.length);
  }
}
