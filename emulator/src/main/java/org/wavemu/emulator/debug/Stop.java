package org.wavemu.emulator.debug;

import org.jspecify.annotations.Nullable;

/**
 * Why the debugger has stopped.
 *
 * @param message what there is to tell; may be empty
 * @param trigger the one that went off, if any did
 */
public record Stop(Reason reason, String message, @Nullable Trigger trigger) {
  /** The kinds of stop. */
  public enum Reason {
    STEP,
    TRIGGER,
    FAULT,
    INTERRUPT,
    /** There is nothing earlier. */
    START,
    /** The last launch has ended. */
    END
  }

  static Stop of(Reason reason, String message) {
    return new Stop(reason, message, null);
  }
}
