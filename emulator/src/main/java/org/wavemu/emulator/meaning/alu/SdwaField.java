package org.wavemu.emulator.meaning.alu;

import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.emulator.lanes.Word;

/** The byte, half or dword of a register that SDWA selects. */
record SdwaField(int offset, int width) {
  private static final int FIRST_HALF = 4;
  private static final int DWORD = 6;
  private static final int UNUSED_SIGN_EXTENDED = 1;
  private static final int UNUSED_PRESERVED = 2;

  static SdwaField of(int select) {
    if (select < FIRST_HALF) {
      return new SdwaField(8 * select, 8);
    }
    return select < DWORD ? new SdwaField(16 * (select - FIRST_HALF), 16) : new SdwaField(0, 32);
  }

  Word extract(Word register, boolean signed) {
    return signed ? register.signedField(offset, width) : register.field(offset, width);
  }

  /** The destination with {@code value} in this field, and the rest as the instruction asks. */
  Word insert(Sources in, Word value) {
    int unused = in.instruction().get(Modifier.DST_UNUSED);
    if (unused == UNUSED_PRESERVED) {
      return in.destination().withField(offset, width, value);
    }
    return new SdwaField(0, width).extract(value, unused == UNUSED_SIGN_EXTENDED).shiftLeft(offset);
  }
}
