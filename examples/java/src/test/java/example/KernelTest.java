package example;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.wavemu.junit.WaveAssertions.assertRegister;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.wavemu.emulator.step.KernelLaunch;
import org.wavemu.emulator.step.Machine;
import org.wavemu.emulator.step.SteppedWave;
import org.wavemu.junit.CaseTests;
import org.wavemu.junit.OnTargets;

class KernelTest {
  @OnTargets({"gfx900", "gfx1100", "gfx1201"})
  void inactiveLanesKeepTheirValue(Machine machine) {
    SteppedWave wave =
        machine
            .wave("v_lshl_or_b32 v2, v0, 4, v1")
            .exec(0b0101)
            .vgpr(0, lane -> lane)
            .set("v1", 3)
            .set("v2", -1);

    wave.step();

    assertRegister(wave, "v2", lane -> lane == 0 || lane == 2 ? 16 * lane + 3 : -1);
    assertEquals(8, wave.pc());
  }

  @Test
  void aKernelRunsOnJavaArrays() {
    float[] x = {1, 2, 3};
    float[] y = {10, 20, 30};
    KernelLaunch saxpy =
        Machine.of("gfx1100").kernel(Path.of("../saxpy.hsaco"), "saxpy").arguments(2f, x, y, 3);

    SteppedWave wave = saxpy.pause(0, 0).runUntil(each -> each.exec() != 0xffffffffL);
    assertEquals(0b111, wave.exec());

    saxpy.run();
    assertArrayEquals(new float[] {12, 24, 36}, y);
  }

  @TestFactory
  Stream<DynamicTest> theCasesPass() {
    return CaseTests.in(Path.of(".."));
  }
}
