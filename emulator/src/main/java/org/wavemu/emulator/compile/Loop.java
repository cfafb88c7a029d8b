package org.wavemu.emulator.compile;

import org.wavemu.emulator.wave.Wave;

/** Lets a compiled block that branches to its own start go round without the dispatcher. */
public record Loop(int pc, boolean allLanesActive, int instructions) {
  boolean again(Wave wave) {
    boolean again = wave.pc() == pc && wave.allLanesActive() == allLanesActive && wave.goesOn();
    if (again) {
      wave.count(instructions);
    }
    return again;
  }
}
