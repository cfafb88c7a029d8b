package org.wavemu.decoder.instruction;

import static org.wavemu.decoder.target.Generation.GFX11;

import org.wavemu.decoder.target.Target;

/** The operand of {@code s_sendmsg} and its kin. From gfx11 there is only an id. */
public record Message(int id, int operation, int stream) {
  /** Unpacks {@link Modifier#SIMM16}. */
  public static Message unpack(Target target, int bits) {
    return target.atLeast(GFX11)
        ? new Message(bits & 255, 0, 0)
        : new Message(bits & 15, bits >> 4 & 7, bits >> 8 & 3);
  }

  int pack() {
    return stream << 8 | operation << 4 | id;
  }
}
