package org.wavemu.emulator.check;

import java.util.List;
import org.wavemu.decoder.instruction.Format;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.target.Generation;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.check.sequence.Operation;
import org.wavemu.emulator.check.sequence.Trait;
import org.wavemu.emulator.check.sequence.Use;

/** Why LLVM may have put an {@code s_nop} or an ALU wait where no rule needs it. */
final class Excuses {
  private Excuses() {}

  /** The reason for the instruction at an index of a function, or {@code MISSED} for none. */
  static Survival of(Target target, List<Operation> function, int index, boolean callsOrIsCalled) {
    if (function.get(index).is("s_waitcnt_depctr")) {
      if (target.generation() == Generation.GFX11) {
        return isReadLater(function, index) ? Survival.MISSED : Survival.NOTHING_DEPENDS;
      }
      return callsOrIsCalled ? Survival.CALLING_CONVENTION : Survival.MISSED;
    }
    Operation before = function.get(Math.max(0, index - 1));
    Operation after = function.get(Math.min(function.size() - 1, index + 1));
    if (before.is(Trait.SET_REGISTER) || after.is(Trait.SET_REGISTER)) {
      return Survival.STRICTER_THAN_MANUAL;
    } else if (target.atLeast(Generation.GFX10)) {
      return function.get(index).is("s_nop") ? Survival.PADDING : Survival.MISSED;
    } else if (before.is(Trait.VMEM)
        ? after.is(Trait.VMEM)
        : before.is(Trait.SMEM) && after.is(Trait.SMEM)) {
      return Survival.CLAUSE_BREAK;
    }
    return isStricterThanManual(before, after) ? Survival.STRICTER_THAN_MANUAL : Survival.MISSED;
  }

  /** LLVM also separates packed results, carries, DPP's old values and the halves of a spill. */
  private static boolean isStricterThanManual(Operation before, Operation after) {
    Instruction producer = before.instruction();
    return (producer.format() == Format.VOP3P && !before.is(Trait.MFMA) && !before.is(Trait.DOT))
        || after.spans().stream().anyMatch(span -> span.use() == Use.CARRY_IN)
        || (after.is(Trait.DPP) && !feeds(before, after))
        || (before.is(Trait.SHIFTED_RESULT) && !feeds(before, after))
        || (before.is("v_writelane_b32") && after.is("v_writelane_b32"));
  }

  /**
   * On gfx11 the wait stands behind the write, whether or not a read follows. The SALU waits by
   * itself for what the VALU wrote.
   */
  private static boolean isReadLater(List<Operation> function, int index) {
    Operation writer = function.get(index - 1);
    for (Operation next : function.subList(index + 1, function.size())) {
      if (next.is("s_waitcnt_depctr") || next.is(Trait.BRANCH) || next.is(Trait.SMEM)) {
        return false;
      } else if (feeds(writer, next)) {
        return next.is(Trait.VALU) || (next.is(Trait.SALU) && writer.is(Trait.SALU));
      }
    }
    return false;
  }

  private static boolean feeds(Operation writer, Operation reader) {
    return writer.spans().stream()
        .filter(result -> result.use().writes())
        .anyMatch(result ->
            reader.spans().stream()
                .anyMatch(span -> !span.use().writes() && span.overlaps(result)));
  }
}
