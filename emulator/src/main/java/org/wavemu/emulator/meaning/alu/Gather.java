package org.wavemu.emulator.meaning.alu;

import org.wavemu.decoder.instruction.Operand;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;

/**
 * A read from other lanes, as DPP and the permlanes do it.
 *
 * @param sourceLane the lane that each lane reads
 * @param valid where that lane exists, and is active or may be read all the same
 * @param enabled the lanes that go on to write their result
 */
record Gather(Lowering at, Word sourceLane, Bit valid, Bit enabled) {
  /**
   * A read of the lanes that are in range and, unless {@code fetchInactive}, active.
   *
   * @param zeroIfInvalid whether the other lanes read zero; if not, they write nothing
   */
  static Gather of(
      Lowering at, Word sourceLane, Bit inRange, boolean fetchInactive, boolean zeroIfInvalid) {
    Bit valid =
        fetchInactive
            ? inRange
            : inRange.and(at.active().toWord().shuffle(sourceLane).notEqualTo(0));
    return new Gather(at, sourceLane, valid, zeroIfInvalid ? at.graph().bit(true) : valid);
  }

  /** The same read, by fewer lanes. */
  Gather onlyIn(Bit lanes) {
    return new Gather(at, sourceLane, valid, enabled.and(lanes));
  }

  /** A dword of the destination afterwards: the value where enabled, else what it held. */
  Word written(Word value, Operand destination, int dword) {
    return enabled.node().is(1) ? value : enabled.select(value, at.read(destination, dword));
  }

  Word read(Operand operand, int dword) {
    return valid.select(at.readInAllLanes(operand, dword).shuffle(sourceLane), at.word(0));
  }
}
