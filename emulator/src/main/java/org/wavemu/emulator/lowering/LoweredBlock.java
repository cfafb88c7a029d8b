package org.wavemu.emulator.lowering;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.lanes.Graph;
import org.wavemu.emulator.wave.Code;
import org.wavemu.emulator.wave.Layout;

/**
 * A run of instructions as one graph. It ends at a branch that may go either way, at a barrier, and
 * before the first vector instruction under a new EXEC mask.
 */
public record LoweredBlock(Graph graph, List<Lowered> instructions, boolean dependsOnM0) {
  /** Keeps a compiled block under the size of method that the JIT accepts. */
  private static final int MOST_NODES = 600;

  /** Lowers up to {@code limit} instructions from an entry. */
  public static LoweredBlock lower(
      Code code, Entry entry, Meaning meanings, List<Monitor> monitors, int limit) {
    var at = new Lowering(code, entry, monitors);
    var instructions = new ArrayList<Lowered>();
    try {
      while (instructions.size() < limit && lowerNext(at, meanings, monitors, instructions)) {
        if (at.flow().blockEnded() || at.graph().nodes().size() > MOST_NODES) {
          break;
        }
      }
    } catch (Refusal refusal) {
      return instructions.isEmpty()
          ? faulting(code, entry, refusal, at.dependsOnM0())
          : lower(code, entry, meanings, monitors, instructions.size());
    }
    if (!at.flow().waveEnded()) {
      at.registers().writeBack();
      at.graph().output(Layout.PC, false, at.flow().next());
    }
    monitors.forEach(monitor -> monitor.afterBlock(at));
    return new LoweredBlock(at.graph(), instructions, at.dependsOnM0());
  }

  private static boolean lowerNext(
      Lowering at, Meaning meanings, List<Monitor> monitors, List<Lowered> instructions) {
    int pc = (int) at.flow().next().node().constant();
    Instruction instruction = at.code().instructionAt(pc);
    if (instruction == null) {
      throw new Refusal(
          FaultKind.ILLEGAL_INSTRUCTION, "this is no instruction of " + at.target().name());
    }
    if (!instruction.format().isScalar() && at.registers().execChanged()) {
      return false;
    }
    at.begin(pc, instruction);
    monitors.forEach(monitor -> monitor.beforeInstruction(at));
    meanings.lower(at);
    instructions.add(at.registers().lowered(pc, at.instruction()));
    return true;
  }

  private static LoweredBlock faulting(
      Code code, Entry entry, Refusal refusal, boolean dependsOnM0) {
    var at = new Lowering(code, entry, List.of());
    at.perform(wave -> {
      throw new FaultException(refusal.fault(wave, entry.pc()));
    });
    return new LoweredBlock(at.graph(), List.of(), dependsOnM0);
  }
}
