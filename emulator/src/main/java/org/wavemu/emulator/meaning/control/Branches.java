package org.wavemu.emulator.meaning.control;

import static org.wavemu.decoder.instruction.Role.DST;
import static org.wavemu.decoder.instruction.Role.SRC0;
import static org.wavemu.decoder.instruction.Role.SRC1;
import static org.wavemu.decoder.instruction.ScalarRegisters.EXEC_HI;
import static org.wavemu.decoder.instruction.ScalarRegisters.EXEC_LO;

import java.util.function.Function;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.lowering.Meaning;
import org.wavemu.emulator.lowering.MeaningTable;
import org.wavemu.emulator.wave.Layout;

/** Branches, jumps and calls. */
final class Branches {
  /** Where MODE keeps the depth of GCN's branch stack, which has four SGPRs an entry from s0. */
  private static final int STACK_DEPTH = 29;

  private Branches() {}

  static void define(MeaningTable table) {
    table.define("s_branch", at -> at.flow().continueAt(destination(at)));
    table.define("s_cbranch_scc0", branchIf(at -> at.scc().not()));
    table.define("s_cbranch_scc1", branchIf(Lowering::scc));
    table.define("s_cbranch_vccz", branchIf(at -> at.vcc().isZero()));
    table.define("s_cbranch_vccnz", branchIf(at -> at.vcc().isZero().not()));
    table.define("s_cbranch_execz", branchIf(at -> at.exec().isZero()));
    table.define("s_cbranch_execnz", branchIf(at -> at.exec().isZero().not()));
    // Only a hardware debugger sets the bits that these test.
    table.define(
        "s_cbranch_cdbgsys s_cbranch_cdbguser s_cbranch_cdbgsys_or_user s_cbranch_cdbgsys_and_user",
        branchIf(at -> at.graph().bit(false)));

    table.define("s_getpc_b64", Branches::link);
    table.define("s_setpc_b64", at -> at.flow().jump(source(at, SRC0)));
    table.define("s_add_pc_i64", at -> at.flow().jump(following(at).add(source(at, SRC0))));
    table.define(
        "s_swappc_b64",
        at -> {
          at.flow().jump(source(at, SRC0));
          link(at);
        });
    table.define(
        "s_call_b64",
        at -> {
          at.flow().continueAt(destination(at));
          link(at);
        });

    table.define("s_cbranch_i_fork", at -> fork(at, at.wide(at.code().addressOf(destination(at)))));
    table.define("s_cbranch_g_fork", at -> fork(at, source(at, SRC1)));
    table.define("s_cbranch_join", Branches::join);
    table.define("s_subvector_loop_begin", Branches::beginHalves);
    table.define("s_subvector_loop_end", Branches::endHalf);
  }

  private static Meaning branchIf(Function<Lowering, Bit> condition) {
    return at -> at.flow().branchIf(condition.apply(at), destination(at));
  }

  private static void link(Lowering at) {
    at.writeWide(at.instruction().operand(DST), following(at));
  }

  /** Runs the side with fewer lanes first, and pushes the other. */
  private static void fork(Lowering at, Wide target) {
    Wide taking = source(at, SRC0).and(at.exec());
    Wide staying = at.exec().andNot(taking);
    Bit splits = taking.isZero().or(staying.isZero()).not();
    Bit takes = splits.select(count(staying).lessThan(count(taking)).not(), staying.isZero());
    int depth = at.mode() >>> STACK_DEPTH;
    setIf(at, splits, 4 * depth, takes.select(staying, taking));
    setIf(at, splits, 4 * depth + 2, takes.select(following(at), target));
    setDepth(at, splits.select(depth + 1, depth));
    at.setLaneMask(EXEC_LO, takes.select(taking, staying));
    at.flow().jump(takes.select(target, following(at)));
  }

  /** Pops a side that is still to run, unless the stack is back at the saved depth. */
  private static void join(Lowering at) {
    int depth = at.mode() >>> STACK_DEPTH;
    if (depth > 0) {
      Bit pops = at.read(at.instruction().operand(SRC0), 0).notEqualTo(depth);
      setIf(at, pops, EXEC_LO, at.laneMask(4 * depth - 4));
      setDepth(at, pops.select(depth - 1, depth));
      at.flow().jump(pops.select(at.laneMask(4 * depth - 2), following(at)));
    }
  }

  /** Runs a loop's body for the low half of a wave64, with the high half of EXEC put aside. */
  private static void beginHalves(Lowering at) {
    Word low = at.scalar(EXEC_LO);
    Word high = at.scalar(EXEC_HI);
    Operand saved = savedHalf(at);
    Bit none = low.or(high).equalTo(0);
    Bit onlyHigh = low.equalTo(0);
    at.write(saved, 0, onlyHigh.select(low, high));
    at.setScalar(EXEC_HI, onlyHigh.select(high, at.word(0)));
    at.flow().branchIf(none, destination(at));
  }

  private static void endHalf(Lowering at) {
    Word low = at.scalar(EXEC_LO);
    Word high = at.scalar(EXEC_HI);
    Operand saved = savedHalf(at);
    Word other = at.read(saved, 0);
    Bit highDone = high.notEqualTo(0);
    Bit again = highDone.not().and(other.notEqualTo(0));
    at.setScalar(EXEC_LO, highDone.select(other, again.select(at.word(0), low)));
    at.setScalar(EXEC_HI, again.select(other, high));
    at.write(saved, 0, again.select(low, other));
    at.flow().branchIf(again, destination(at));
  }

  private static Operand savedHalf(Lowering at) {
    return at.instruction().operands().getFirst();
  }

  private static void setIf(Lowering at, Bit condition, int register, Wide value) {
    at.setLaneMask(register, condition.select(value, at.laneMask(register)));
  }

  private static void setDepth(Lowering at, Word depth) {
    at.setScalar(Layout.MODE, at.scalar(Layout.MODE).withField(STACK_DEPTH, 3, depth));
  }

  private static Word count(Wide mask) {
    return mask.low().bitCount().add(mask.high().bitCount());
  }

  private static Wide source(Lowering at, Role role) {
    return at.readWide(at.instruction().operand(role));
  }

  private static Wide following(Lowering at) {
    return at.wide(at.code().addressOf(at.pc() + at.instruction().size()));
  }

  private static int destination(Lowering at) {
    return at.pc() + at.instruction().branchDistance();
  }
}
