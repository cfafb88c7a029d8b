package org.wavemu.emulator.lowering;

import org.wavemu.emulator.fault.FaultKind;

/**
 * Says that an instruction cannot be lowered. Its block then ends before it, and a wave that
 * reaches it has this fault.
 */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final FaultKind kind;

  public Refusal(FaultKind kind, String message) {
    super(message, null, false, false);
    this.kind = kind;
  }

  /** For a valid instruction, or a form of one, that has no meaning here. */
  public static Refusal unsupported(String what) {
    return new Refusal(FaultKind.UNSUPPORTED_INSTRUCTION, what + " is not emulated");
  }

  public FaultKind kind() {
    return kind;
  }
}
