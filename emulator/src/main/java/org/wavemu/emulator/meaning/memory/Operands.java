package org.wavemu.emulator.meaning.memory;

import java.util.List;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;

/** The operands of memory instructions. */
final class Operands {
  private Operands() {}

  /** The first dword of an operand. */
  static Word word(Lowering at, Role role) {
    return at.read(at.instruction().operand(role), 0);
  }

  /** The first dword of an operand that may be {@code off}. */
  static Word orZero(Lowering at, Role role) {
    return at.instruction().has(role) ? word(at, role) : at.word(0);
  }

  /** Every dword of an operand, or none if it is absent. */
  static List<Word> dwords(Lowering at, Role role) {
    Operand operand = at.instruction().find(role);
    return operand == null ? List.of() : at.readAll(operand);
  }

  /** The dword at an index that is known only at run time; the first if there is none there. */
  static Word pick(List<Word> dwords, Word index) {
    Word picked = dwords.getFirst();
    for (int n = 1; n < dwords.size(); n++) {
      picked = index.equalTo(n).select(dwords.get(n), picked);
    }
    return picked;
  }

  /** Writes the result, if the instruction has one. */
  static void deliver(Lowering at, List<Word> dwords) {
    Operand destination = at.instruction().find(Role.DST);
    if (destination != null) {
      at.writeAll(destination, dwords);
      // The status of a texture fetch follows the data. All memory is resident here.
      if (at.instruction().has(Modifier.TFE) && dwords.size() < destination.dwords()) {
        at.write(destination, dwords.size(), at.word(0));
      }
    }
  }

  /** A dword of the destination with one half replaced, as a d16 load leaves it. */
  static Word withHalf(Lowering at, int dword, boolean high, Word value) {
    Word old =
        at.target().d16LoadsPreserveOtherHalf()
            ? at.read(at.instruction().operand(Role.DST), dword)
            : at.word(0);
    return old.withField(high ? 16 : 0, 16, value);
  }
}
