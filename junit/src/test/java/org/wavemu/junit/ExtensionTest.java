package org.wavemu.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.wavemu.junit.WaveAssertions.assertRegister;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.wavemu.emulator.step.Machine;
import org.wavemu.emulator.step.SteppedWave;
import org.wavemu.kernels.data.ElementType;
import org.wavemu.testing.Project;

class ExtensionTest {
  private static final List<String> MACHINES = new ArrayList<>();

  @OnTargets({"tahiti", "gfx1100", "gfx1250"})
  void runsOnEachTargetInEachOfItsWaveSizes(Machine machine) {
    MACHINES.add(machine.toString());

    assertRegister(
        machine.wave("v_cvt_f32_i32 v1, v0").vgpr(0, lane -> -lane).run(),
        "v1",
        ElementType.F32,
        lane -> -lane);
  }

  @AfterAll
  static void everyMachineRan() {
    assertThat(MACHINES)
        .containsExactly("gfx600 wave64", "gfx1100 wave32", "gfx1100 wave64", "gfx1250 wave32");
  }

  @Test
  void aFailureShowsTheLanesAndTheLastInstructions() {
    SteppedWave wave =
        Machine.of("gfx1100").wave("s_mov_b32 exec_lo, -5\n v_mov_b32 v1, 7").set("v1", -1).run();

    assertThatThrownBy(() -> assertRegister(wave, "v1", 7))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(
            "v1 differs in 1 of 32 lanes",
            "lane 2 (inactive) is 0xffffffff (-1), expected 0x7 (7)",
            "s_mov_b32 exec_lo, -5",
            "v_mov_b32_e32 v1, 7");
  }

  @TestFactory
  Stream<DynamicTest> theExamplesPass() {
    return CaseTests.in(Project.path("examples"));
  }

  @Test
  void aWrongOrUnreadableCaseFailsAlone(@TempDir Path folder) throws IOException {
    Files.copy(Project.path("examples/saxpy.hsaco"), folder.resolve("saxpy.hsaco"));
    Files.writeString(folder.resolve("a.case.toml"), "sauce = 1");
    Files.writeString(
        folder.resolve("b.case.toml"),
        Files.readString(Project.path("examples/saxpy.case.toml")).replace("18.5", "19"));

    List<DynamicTest> tests = CaseTests.in(folder).toList();

    assertThatThrownBy(tests.get(0).getExecutable()::execute)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("source");
    assertThatThrownBy(tests.get(1).getExecutable()::execute)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("18.5");
  }
}
