package org.wavemu.emulator.debug;

import java.util.Optional;
import org.wavemu.kernels.dwarf.SourceLine;

/** How far one step of a wave goes. */
public enum Stride {
  INSTRUCTION,
  INSTRUCTION_OVER_CALLS,
  /** To the next source line; an instruction where there are no lines. */
  LINE,
  LINE_OVER_CALLS,
  /** Out of the present function. */
  RETURN;

  /** Whether a wave has gone far enough, at this depth of calls below the one where it began. */
  boolean isOver(int depth, Optional<SourceLine> start, Optional<SourceLine> now) {
    boolean newLine =
        start.isEmpty()
            || now.filter(line ->
                    line.line() != 0
                        && !(line.line() == start.get().line()
                            && line.file().equals(start.get().file())))
                .isPresent();
    return switch (this) {
      case INSTRUCTION -> true;
      case INSTRUCTION_OVER_CALLS -> depth <= 0;
      case LINE -> newLine;
      case LINE_OVER_CALLS -> depth <= 0 && newLine;
      case RETURN -> depth < 0;
    };
  }

  /** Whether the step can end at this depth without a call or a return. */
  boolean canEndAt(int depth) {
    return this == RETURN ? depth < 0 : this == INSTRUCTION || this == LINE || depth <= 0;
  }
}
