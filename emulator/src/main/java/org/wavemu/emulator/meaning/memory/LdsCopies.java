package org.wavemu.emulator.meaning.memory;

import java.util.List;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;

/** Copies between memory and LDS that pass no register. */
final class LdsCopies {
  private LdsCopies() {}

  /** Puts what each lane loaded in its slot after M0: a dword, or four for a wider load. */
  static void deliverAtM0(Lowering at, List<Word> dwords) {
    int offset = at.instruction().get(Modifier.OFFSET);
    write(LdsAddresses.atM0(at, offset, dwords.size() == 1 ? 4 : 16), 4 * dwords.size(), dwords);
  }

  static void storeFromM0(Lowering at) {
    Place source = LdsAddresses.atM0(at, at.instruction().get(Modifier.OFFSET), 4);
    BufferAddresses.place(at).store(4, source.load(4));
  }

  static void loadAsync(Lowering at, int bytes) {
    write(inLds(at), bytes, Addressing.GLOBAL.place(at, bytes).load(bytes));
  }

  static void storeAsync(Lowering at, int bytes) {
    Addressing.GLOBAL.place(at, bytes).store(bytes, inLds(at).load(bytes));
  }

  private static Place inLds(Lowering at) {
    Word offset = at.word(at.instruction().get(Modifier.OFFSET));
    return Place.lds(at, offset, Operands.word(at, Role.DATA0));
  }

  /** An address that no group's LDS could have is how a compiler masks a lane, and is no fault. */
  private static void write(Place lds, int bytes, List<Word> dwords) {
    Word address = lds.base().low().add(lds.offset().low());
    lds.onlyIf(address.lessThanUnsigned(lds.at().target().ldsBytes())).store(bytes, dwords);
  }
}
