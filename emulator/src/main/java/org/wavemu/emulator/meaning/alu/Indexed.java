package org.wavemu.emulator.meaning.alu;

import org.wavemu.decoder.instruction.Operand;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.wave.Layout;

/**
 * Registers chosen by M0. Compilers may index past the allocation with a value that they then
 * discard, so this does as hardware does: such a source is register 0, and such a write is lost.
 */
final class Indexed {
  private Indexed() {}

  /** The source index of the instructions that have two indexes. */
  static int sourceField(Lowering at) {
    return at.knownM0() & 0x3ff;
  }

  static int destinationField(Lowering at) {
    return at.knownM0() >> 16 & 0x3ff;
  }

  static Operand source(Lowering at, Operand base, int index) {
    return base.withIndex(exists(at, base, index) ? base.index() + index : 0);
  }

  static Operand destination(Lowering at, Operand base, int index) {
    return exists(at, base, index)
        ? base.withIndex(base.index() + index)
        : new Operand(base.role(), Operand.Kind.NULL, 0, base.dwords(), base.type(), 0, 0);
  }

  private static boolean exists(Lowering at, Operand base, int index) {
    Layout layout = at.code().layout();
    long end = Integer.toUnsignedLong(index) + base.index() + base.dwords();
    return index == 0 || end <= (base.isVector() ? layout.vgprs() : layout.sgprs());
  }
}
