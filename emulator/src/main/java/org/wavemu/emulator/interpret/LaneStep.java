package org.wavemu.emulator.interpret;

import org.wavemu.emulator.wave.Step;

/** A step that can also run on only some lanes, as when compiled code leaves the rest to it. */
interface LaneStep extends Step {
  /** Runs on the lanes from {@code first} on. */
  void run(int[] frame, int first);
}
