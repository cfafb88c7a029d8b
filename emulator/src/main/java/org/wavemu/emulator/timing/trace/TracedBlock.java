package org.wavemu.emulator.timing.trace;

import java.util.BitSet;
import java.util.List;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.emulator.lowering.Lowered;
import org.wavemu.emulator.timing.issue.Op;
import org.wavemu.emulator.timing.issue.Unit;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Wave;

/**
 * A block of a kernel, as traces name it.
 *
 * @param polls whether it reads what other waves may be changing
 * @param synchronizes whether it ends at a barrier
 * @param stale the registers that say nothing about a polling wave's progress, as {@link Lowered}
 *     numbers them
 */
public record TracedBlock(int id, List<Op> ops, boolean polls, boolean synchronizes, BitSet stale) {
  static TracedBlock of(int id, List<Op> ops, List<Lowered> instructions) {
    boolean polls = instructions.stream().anyMatch(each -> Polls.isPoll(each.instruction()));
    boolean synchronizes = ops.stream().anyMatch(op -> op.unit() == Unit.BARRIER);
    boolean onlyLoads = instructions.stream().noneMatch(each -> each.instruction().has(Role.DATA0));
    return new TracedBlock(
        id,
        ops,
        polls,
        synchronizes,
        polls && onlyLoads ? overwritten(instructions) : new BitSet());
  }

  /** The registers that are written before they are read, such as the last answer to the poll. */
  private static BitSet overwritten(List<Lowered> instructions) {
    var overwritten = new BitSet();
    for (Lowered instruction : instructions.reversed()) {
      overwritten.or(instruction.writes());
      overwritten.andNot(instruction.reads());
    }
    return overwritten;
  }

  /** A hash of the registers with which a wave enters the block, the stale ones aside. */
  int stateOf(Wave wave) {
    Layout layout = wave.code().layout();
    int[] frame = wave.frame();
    int hash = 0;
    for (int place = 0; place < Layout.SCALARS; place++) {
      hash = 31 * hash + (stale.get(place) ? 0 : frame[place]);
    }
    for (int register = 0; register < layout.vectorRegisters(); register++) {
      for (int lane = 0;
          lane < layout.lanes() && !stale.get(Lowered.FIRST_VECTOR + register);
          lane++) {
        hash = 31 * hash + frame[layout.row(register) + lane];
      }
    }
    return hash;
  }
}
