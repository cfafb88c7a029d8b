package org.wavemu.emulator.lowering;

import static org.wavemu.decoder.instruction.ScalarRegisters.EXEC_HI;
import static org.wavemu.decoder.instruction.ScalarRegisters.EXEC_LO;
import static org.wavemu.decoder.instruction.ScalarRegisters.GENERAL_COUNT;
import static org.wavemu.decoder.instruction.ScalarRegisters.NULL;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Graph;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.wave.Layout;

/**
 * The value that each register has so far in a block.
 *
 * <p>All vector instructions of a block run under one EXEC mask. So a vector register is kept as
 * two values, one for the active lanes and one for the rest, and they are merged once, at the end.
 */
final class Registers {
  private final Graph graph;
  private final Layout layout;
  private final Bit active;
  private final @Nullable Word[] scalars = new Word[Layout.SCALARS];
  private final @Nullable Word[] inActiveLanes;
  private final @Nullable Word[] inOtherLanes;
  private final BitSet written = new BitSet();
  private BitSet reads = new BitSet();
  private BitSet writes = new BitSet();

  Registers(Graph graph, Layout layout, Entry entry) {
    this.graph = graph;
    this.layout = layout;
    this.inActiveLanes = new Word[layout.vectorRegisters()];
    this.inOtherLanes = new Word[layout.vectorRegisters()];
    scalars[NULL] = graph.word(0);
    scalars[Layout.MODE] = graph.word(entry.mode());
    if (entry.allLanesActive()) {
      scalars[EXEC_LO] = graph.word(-1);
      scalars[EXEC_HI] = layout.lanes() == 64 ? graph.word(-1) : null;
    }
    this.active = new Wide(peek(EXEC_LO), peek(EXEC_HI)).laneBit();
  }

  Bit active() {
    return active;
  }

  boolean execChanged() {
    return written.get(EXEC_LO) || written.get(EXEC_HI);
  }

  /** A scalar's value, without counting as a read. */
  Word peek(int register) {
    Word value = scalars[register];
    return value != null ? value : graph.input(register, false);
  }

  Word scalar(int register) {
    reads.set(allocated(register));
    return peek(register);
  }

  void setScalar(int register, Word value) {
    if (value.node().perLane()) {
      throw new Refusal(
          FaultKind.ILLEGAL_INSTRUCTION, "a scalar result cannot come from a vector register");
    }
    if (register != NULL) {
      wrote(allocated(register));
      scalars[register] = value;
    }
  }

  Word vector(int register) {
    reads.set(Lowered.FIRST_VECTOR + register);
    return orInitial(inActiveLanes[register], register);
  }

  Word vectorInAllLanes(int register) {
    return active.select(vector(register), orInitial(inOtherLanes[register], register));
  }

  void setVector(int register, Word value) {
    wrote(Lowered.FIRST_VECTOR + register);
    inActiveLanes[register] = value;
  }

  void setVectorInAllLanes(int register, Word value) {
    setVector(register, value);
    inOtherLanes[register] = value;
  }

  /** Ends an instruction, and tells what it touched. */
  Lowered lowered(int pc, Instruction instruction) {
    var lowered = new Lowered(pc, instruction, reads, writes);
    reads = new BitSet();
    writes = new BitSet();
    return lowered;
  }

  /** Makes the registers that were written the graph's outputs. */
  void writeBack() {
    for (int n = written.nextSetBit(0); n >= 0; n = written.nextSetBit(n + 1)) {
      if (n < Lowered.FIRST_VECTOR) {
        graph.output(n, false, peek(n));
      } else {
        int register = n - Lowered.FIRST_VECTOR;
        graph.output(layout.row(register), true, vectorInAllLanes(register));
      }
    }
  }

  private void wrote(int number) {
    writes.set(number);
    written.set(number);
  }

  private Word orInitial(@Nullable Word value, int register) {
    return value != null ? value : graph.input(layout.row(register), true);
  }

  private int allocated(int register) {
    boolean special = register >= GENERAL_COUNT && register < Layout.SCALARS;
    if (register < 0 || (register >= layout.sgprs() && !special)) {
      throw RegisterLimits.outside("s", register, layout.sgprs());
    }
    return register;
  }
}
