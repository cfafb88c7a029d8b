package org.wavemu.emulator.meaning.memory;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX11;
import static org.wavemu.decoder.target.Generation.GFX12;
import static org.wavemu.decoder.target.Generation.GFX12_5;
import static org.wavemu.decoder.target.Generation.GFX8;
import static org.wavemu.decoder.target.Generation.GFX9;

import java.util.List;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;

/** The fields of a buffer descriptor, as each generation lays them out in four registers. */
record BufferResource(Target target, List<Word> words) {
  /** The two-bit stride scale of gfx12 shifts by 0, 2, 3 or 5: these digits. */
  private static final int STRIDE_SHIFTS = 0x5320;

  static BufferResource read(Lowering at, Role role) {
    return new BufferResource(at.target(), Operands.dwords(at, role));
  }

  /** Whether this is gfx12.5's layout, with a 57-bit base, a 45-bit size and no format. */
  boolean isWide() {
    return target.atLeast(GFX12_5);
  }

  Wide base() {
    return new Wide(words.get(0), field(32, isWide() ? 25 : 16));
  }

  /** The number of bytes or of records, as the range check has it. */
  Wide records() {
    return isWide()
        ? new Wide(
            field(57, 7).or(words.get(2).shiftLeft(7)), field(89, 7).or(field(96, 6).shiftLeft(7)))
        : words.get(2).zeroExtend();
  }

  /** The size in bytes for scalar instructions. */
  Wide scalarSize() {
    Word stride = field(isWide() ? 108 : 48, 14);
    return records().multiply(stride.max(1).zeroExtend());
  }

  Word stride() {
    Word stride = field(isWide() ? 108 : 48, 14);
    if (target.atLeast(GFX12)) {
      Word scale = field(isWide() ? 122 : 114, 2);
      return stride.shiftLeft(constant(STRIDE_SHIFTS).shiftRight(scale.shiftLeft(2)).and(7));
    }
    return stride;
  }

  /** On gfx8 and gfx9, an untyped access that adds the lane takes these from the data format. */
  Word upperStrideBits() {
    return target.atLeast(GFX8) && target.before(GFX10)
        ? addsLane().select(field(111, 4).shiftLeft(14), constant(0))
        : constant(0);
  }

  Bit swizzled() {
    Word enable = isWide() ? field(124, 1) : target.atLeast(GFX11) ? field(62, 2) : field(63, 1);
    return enable.notEqualTo(0);
  }

  /** The logarithm of how many bytes of one record a swizzled buffer keeps together. */
  Word elementShift() {
    if (isWide()) {
      return constant(4);
    } else if (target.atLeast(GFX11)) {
      return field(62, 2).add(1);
    }
    return target.atLeast(GFX9) ? constant(2) : field(115, 2).add(1);
  }

  /** The logarithm of how many records are interleaved: 0 unless the buffer is swizzled. */
  Word indexShift() {
    return swizzled().select(isWide() ? constant(5) : field(117, 2).add(3), constant(0));
  }

  /** Whether the lane's number is added to the index. */
  Bit addsLane() {
    return (isWide() ? constant(0) : field(119, 1)).notEqualTo(0);
  }

  /** The choice of range check, from gfx10. */
  Word outOfBoundsSelect() {
    return isWide() ? field(125, 1) : field(124, 2);
  }

  /** The format, numbered as in a typed instruction of the same target. */
  Word format() {
    if (target.atLeast(GFX10)) {
      return field(108, target.atLeast(GFX11) ? 6 : 7);
    }
    return field(111, 4).or(field(108, 3).shiftLeft(4));
  }

  /** What a register gets from a formatted load: 0, 1, or 4 to 7 for a component. */
  Word select(int register) {
    return field(96 + 3 * register, 3);
  }

  /** False for a descriptor with no data format, which gives zeros and takes no stores. */
  Bit isBound() {
    Word dataFormat = isWide() ? constant(1) : target.atLeast(GFX10) ? format() : field(111, 4);
    return dataFormat.notEqualTo(0).or(addsLane());
  }

  private Word field(int bit, int width) {
    return words.get(bit / 32).field(bit % 32, width);
  }

  private Word constant(int value) {
    return words.getFirst().constant(value);
  }
}
