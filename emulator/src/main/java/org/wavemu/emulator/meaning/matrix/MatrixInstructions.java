package org.wavemu.emulator.meaning.matrix;

import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Opcode;
import org.wavemu.emulator.lowering.Meaning;

/** Finds the meaning of a matrix instruction, which its name spells out. */
public final class MatrixInstructions {
  private MatrixInstructions() {}

  public static @Nullable Meaning find(Opcode opcode) {
    String mnemonic = opcode.mnemonic();
    Shape shape = mnemonic.contains("mma") || mnemonic.contains("mfma") ? Shape.of(mnemonic) : null;
    return shape == null ? null : at -> new MatrixLowering(at, shape).lower();
  }
}
