package org.wavemu.decoder.instruction;

import org.wavemu.decoder.target.Target;

/** How well the encodings of a processor are known. */
public enum Coverage {
  /** Its tables were derived from an LLVM that knows it. */
  DERIVED,
  /** It is taken to have the encodings of its nearest relative. */
  ASSUMED,
  /** Nothing can be decoded or assembled for it. */
  NONE;

  public static Coverage of(Target target) {
    return InstructionSet.rowListing(target.name()) != null
        ? DERIVED
        : InstructionSet.rowListing(target.name() + "?") != null ? ASSUMED : NONE;
  }
}
