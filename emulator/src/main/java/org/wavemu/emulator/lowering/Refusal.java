package org.wavemu.emulator.lowering;

import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.wave.Wave;

/**
 * Says that an instruction cannot be lowered. Its block then ends before it, and a wave that
 * reaches it has this fault.
 */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final FaultKind kind;
  private final @Nullable String cure;

  public Refusal(FaultKind kind, String message) {
    this(kind, message, null);
  }

  Refusal(FaultKind kind, String message, @Nullable String cure) {
    super(message, null, false, false);
    this.kind = kind;
    this.cure = cure;
  }

  /** For a valid instruction, or a form of one, that has no meaning here. */
  public static Refusal unsupported(String what) {
    return new Refusal(FaultKind.UNSUPPORTED_INSTRUCTION, what + " is not emulated");
  }

  public FaultKind kind() {
    return kind;
  }

  /** The fault of a wave that reaches the instruction. */
  Fault fault(Wave wave, int pc) {
    Fault fault = wave.fault(kind, pc, 0, String.valueOf(getMessage()));
    return cure == null ? fault : fault.curedBy(cure);
  }
}
