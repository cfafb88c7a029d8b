package org.wavemu.emulator.meaning.memory;

import static org.wavemu.decoder.target.Generation.GFX9;

import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;

/** The addresses of DS instructions, and of copies to and from LDS. */
final class LdsAddresses {
  private static final int M0_LIMIT_BITS = 16;

  private LdsAddresses() {}

  /** At the instruction's address register plus a constant. Without one, at M0 and the lane. */
  static Place place(Lowering at, int bytes, int offset) {
    return at.instruction().has(Role.ADDRESS)
        ? place(at, bytes, offset, Operands.word(at, Role.ADDRESS))
        : atM0(at, offset, 4);
  }

  static Place place(Lowering at, int bytes, int offset, Word address) {
    if (at.instruction().has(Modifier.GDS)) {
      return GlobalDataShare.place(at, address.add(offset));
    } else if (at.target().atLeast(GFX9)) {
      return Place.lds(at, at.word(offset), address);
    }
    // Earlier generations force the natural alignment, and end LDS at M0.
    Word aligned = address.add(offset).and(bytes == 12 ? -16 : -bytes);
    Word m0 = at.scalar(ScalarRegisters.M0);
    Bit belowM0 = aligned.lessThanUnsigned(m0.field(0, M0_LIMIT_BITS));
    return Place.lds(at, at.word(0), aligned).onlyIf(m0.bit(M0_LIMIT_BITS).or(belowM0));
  }

  /** From the address in M0 on, with the lanes this many bytes apart. */
  static Place atM0(Lowering at, int offset, int laneBytes) {
    if (at.instruction().has(Modifier.GDS)) {
      return GlobalDataShare.place(at, at.laneId().multiply(laneBytes).add(offset));
    }
    int addressBits = 32 - Integer.numberOfLeadingZeros(at.target().ldsBytes() - 1);
    Word start = at.scalar(ScalarRegisters.M0).field(0, Math.max(M0_LIMIT_BITS, addressBits));
    return Place.lds(at, start.add(offset), at.laneId().multiply(laneBytes));
  }
}
