package org.wavemu.decoder.instruction;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.target.Target;

/** Turns machine code into instructions. It is cheap to make, and threads may share one. */
public final class Decoder {
  public Decoder(Target target, int waveSize) {}

  /**
   * The instruction that starts at {@code offset} and ends by {@code limit}, or null if those bytes
   * are illegal. No bytes cause an exception.
   */
  public @Nullable Instruction decode(byte[] code, int offset, int limit) {
    pending();
    return null;
  }

  /** The same, up to the end of the array. */
  public @Nullable Instruction decode(byte[] code, int offset) {
    return decode(code, offset, code.length);
  }

  /** Every opcode of the target. */
  public List<Opcode> opcodes() {
    return pending();
  }

  private static List<Opcode> pending() {
    throw new UnsupportedOperationException("the opcode table is not written yet");
  }
}
