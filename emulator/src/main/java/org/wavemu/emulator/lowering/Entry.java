package org.wavemu.emulator.lowering;

import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Wave;

/** The state on entry for which a block is specialised. Few blocks depend on {@code m0}. */
public record Entry(int pc, int mode, boolean allLanesActive, int m0) {
  public static Entry of(Wave wave) {
    int[] frame = wave.frame();
    return new Entry(
        wave.pc(), frame[Layout.MODE], wave.allLanesActive(), frame[ScalarRegisters.M0]);
  }

  public Entry withoutM0() {
    return new Entry(pc, mode, allLanesActive, 0);
  }
}
