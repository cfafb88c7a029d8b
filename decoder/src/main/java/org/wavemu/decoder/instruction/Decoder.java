package org.wavemu.decoder.instruction;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.target.Target;

/** Turns machine code into instructions. It is cheap to make, and threads may share one. */
public final class Decoder {
  /** Room for a 64-bit literal after the longest layout. */
  private static final int WINDOW_DWORDS = Layout.MAX_DWORDS + 1;

  private final InstructionSet set;
  private final int waveSize;

  public Decoder(Target target, int waveSize) {
    this.set = InstructionSet.of(target);
    this.waveSize = waveSize;
  }

  /**
   * The instruction that starts at {@code offset} and ends by {@code limit}, or null if those bytes
   * are illegal. No bytes cause an exception. Unused fields are ignored, as hardware ignores them.
   */
  public @Nullable Instruction decode(byte[] code, int offset, int limit) {
    int[] words = new int[WINDOW_DWORDS];
    for (int i = 0, at = offset; i < words.length && at <= limit - 4; i++, at += 4) {
      words[i] =
          (code[at] & 0xff)
              | (code[at + 1] & 0xff) << 8
              | (code[at + 2] & 0xff) << 16
              | code[at + 3] << 24;
    }
    Instruction instruction = decode(words);
    return instruction != null && instruction.size() <= limit - offset ? instruction : null;
  }

  /** The same, up to the end of the array. */
  public @Nullable Instruction decode(byte[] code, int offset) {
    return decode(code, offset, code.length);
  }

  private @Nullable Instruction decode(int[] words) {
    var in = new Decoding(words, waveSize);
    Form form = set.index().find(words, /* secondHalf= */ false);
    if (form == null || !form.decode(in)) {
      return null;
    }
    Instruction first = in.finish(form);
    if (!form.isPairHalf()) {
      return first;
    }
    Form other = set.index().find(words, /* secondHalf= */ true);
    if (other == null || !other.decode(in)) {
      return null;
    }
    return new Instruction(
        first.opcode(),
        first.format(),
        first.extension(),
        in.size(),
        first.operands(),
        first.modifiers(),
        in.finish(other));
  }

  /** Every opcode of the target. */
  public List<Opcode> opcodes() {
    return set.opcodes();
  }
}
