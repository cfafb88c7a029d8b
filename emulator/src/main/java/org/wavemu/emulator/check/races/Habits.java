package org.wavemu.emulator.check.races;

import org.wavemu.decoder.instruction.Format;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.emulator.wave.Code;
import org.wavemu.kernels.object.CodeObject;

/**
 * What any instruction of a program may do. The check keeps no books for what none does.
 *
 * @param observes whether any can see a release
 * @param streams the mask of the {@link Stream}s that may have stores
 */
record Habits(boolean observes, boolean hasBarriers, int streams) {
  static Habits of(Code code, CodeObject object, MemoryModel model) {
    boolean observes = false;
    boolean hasBarriers = false;
    int streams = 0;
    for (int pc = (int) object.codeStart(); pc < object.codeEnd(); ) {
      Instruction instruction = code.instructionAt(pc);
      pc += instruction == null ? 4 : instruction.size();
      if (instruction != null) {
        observes |= MemoryModel.mayObserve(instruction);
        hasBarriers |= isBarrier(instruction);
        streams |= streamsOf(instruction, model);
      }
    }
    return new Habits(observes, hasBarriers, streams);
  }

  static boolean isBarrier(Instruction instruction) {
    return instruction.name().startsWith("s_barrier");
  }

  private static int streamsOf(Instruction instruction, MemoryModel model) {
    boolean touchesMemory =
        instruction.format() == Format.DS || instruction.format().isVectorMemory();
    if (!touchesMemory || instruction.has(Role.DST)) {
      return 0;
    }
    int inLds = model.streamOf(instruction, true);
    boolean reachesLds = inLds != Stream.LOADS_TO_LDS || instruction.name().contains("load");
    return (reachesLds ? 1 << inLds : 0) | 1 << model.streamOf(instruction, false);
  }

  /** Whether a stream may have stores, whose turns must be counted. */
  boolean needsCountOf(int stream) {
    return (streams >> stream & 1) != 0;
  }
}
