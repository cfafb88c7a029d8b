package org.wavemu.emulator.meaning.alu;

import org.wavemu.emulator.lowering.Lowering;

/** The two indexes that M0 holds for the instructions that index a source and a destination. */
final class Indexed {
  private Indexed() {}

  static int sourceField(Lowering at) {
    return at.knownM0() & 0x3ff;
  }

  static int destinationField(Lowering at) {
    return at.knownM0() >> 16 & 0x3ff;
  }
}
