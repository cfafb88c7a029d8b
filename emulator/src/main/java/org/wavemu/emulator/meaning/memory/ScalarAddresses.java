package org.wavemu.emulator.meaning.memory;

import static org.wavemu.decoder.target.Generation.GFX12;

import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lowering.Lowering;

/** The addresses of scalar memory instructions. */
final class ScalarAddresses {
  private static final int SCRATCH_OFFSET_UNIT = 64;

  private ScalarAddresses() {}

  static Place plain(Lowering at, int bytes) {
    int scale = at.instruction().has(Modifier.SCALE_OFFSET) ? bytes : 1;
    return fromPointer(at, bytes, scale);
  }

  static Place scratch(Lowering at) {
    return fromPointer(at, 4, SCRATCH_OFFSET_UNIT);
  }

  /** Only the base and the size of the descriptor count: no swizzle, and no index. */
  static Place buffer(Lowering at, int bytes) {
    BufferResource resource = BufferResource.read(at, Role.SBASE);
    Wide offset = offset(at, bytes, 1);
    return Place.scalar(at, aligned(resource.base(), bytes).add(aligned(offset, bytes)))
        .withRoom(Place.roomBelow(resource.scalarSize(), aligned(offset, bytes)));
  }

  private static Place fromPointer(Lowering at, int bytes, int scale) {
    Wide base = part(at, at.readWide(at.instruction().operand(Role.SBASE)), bytes);
    return Place.scalar(at, aligned(base.add(offset(at, bytes, scale)), bytes));
  }

  private static Wide offset(Lowering at, int bytes, int scale) {
    Wide register = Wide.unsignedProduct(Operands.orZero(at, Role.SOFFSET), at.word(scale));
    Wide immediate = at.wide(at.instruction().get(Modifier.OFFSET));
    return part(at, register, bytes).add(part(at, immediate, bytes));
  }

  /** From gfx12 each part of an address loses its low bits before the parts are added. */
  private static Wide part(Lowering at, Wide value, int bytes) {
    return at.target().atLeast(GFX12) ? aligned(value, bytes) : value;
  }

  private static Wide aligned(Wide address, int bytes) {
    return new Wide(address.low().and(-Math.min(4, bytes)), address.high());
  }
}
