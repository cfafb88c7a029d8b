package org.wavemu.emulator.check.races;

import org.wavemu.decoder.instruction.Format;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.emulator.wave.Code;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.Kernel;

/**
 * What any instruction that a kernel can reach may do. The check keeps no books for what none does.
 *
 * @param observes whether any can see a release
 * @param streams the mask of the {@link Stream}s that may have stores
 * @param leaves whether a wave may go on outside the code that was read
 */
record Habits(boolean observes, boolean hasBarriers, int streams, boolean leaves) {
  /** A library may have thousands of kernels, so one that stays in its own code is read alone. */
  static Habits of(Code code, CodeObject object, Kernel kernel, MemoryModel model) {
    Habits own = between(code, kernel.entry(), object.endOfCodeAt(kernel.entry()), model);
    return own.leaves ? between(code, object.codeStart(), object.codeEnd(), model) : own;
  }

  private static Habits between(Code code, long start, long end, MemoryModel model) {
    boolean observes = false;
    boolean hasBarriers = false;
    boolean leaves = false;
    boolean fallsThrough = true;
    int streams = 0;
    for (int pc = (int) start; pc < end; ) {
      Instruction instruction = code.instructionAt(pc);
      if (instruction != null) {
        observes |= MemoryModel.mayObserve(instruction);
        hasBarriers |= isBarrier(instruction);
        streams |= streamsOf(instruction, model);
        leaves |= mayJumpOut(instruction, pc - start, end - start);
        fallsThrough = fallsThrough(instruction, fallsThrough);
      }
      pc += instruction == null ? 4 : instruction.size();
    }
    return new Habits(observes, hasBarriers, streams, leaves || fallsThrough);
  }

  private static boolean mayJumpOut(Instruction instruction, long offset, long size) {
    String name = instruction.name();
    if (instruction.isRelativeBranch()) {
      long destination = offset + instruction.branchDistance();
      return destination < 0 || destination >= size;
    }
    return name.contains("pc_") || name.startsWith("s_cbranch");
  }

  /** Whether a wave can run on past an instruction. Padding changes nothing. */
  private static boolean fallsThrough(Instruction instruction, boolean reached) {
    return switch (instruction.name()) {
      case "s_endpgm", "s_branch" -> false;
      case "s_nop", "s_code_end" -> reached;
      default -> true;
    };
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
