package org.wavemu.emulator.meaning.memory;

import static org.wavemu.decoder.target.Generation.GFX12_5;
import static org.wavemu.decoder.target.Generation.GFX9;

import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.decoder.target.Feature;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.memory.AddressSpace;

/** The addresses of flat, global and scratch instructions, each with a constant {@code offset}. */
final class FlatAddresses {
  private static final int PRIVATE_HIGH = (int) (AddressSpace.PRIVATE_APERTURE >> 32);

  /** Where gfx12.5 has the owning lane in the high word of a private address. */
  private static final int OWNER_SHIFT = 20;

  /** Far outside any scratch, yet small enough to interleave in 32 bits. */
  private static final int FARTHEST = 1 << 24;

  private FlatAddresses() {}

  static Place global(Lowering at, int bytes, int offset) {
    Instruction instruction = at.instruction();
    Operand pointer = instruction.find(Role.SBASE);
    Wide base = pointer == null ? at.wide(offset) : at.readWide(pointer).add(offset);
    Operand address = instruction.find(Role.ADDRESS);
    if (address == null) {
      return Place.vector(at, base, at.laneId().shiftLeft(2).zeroExtend());
    } else if (address.dwords() == 2) {
      return Place.vector(at, base, at.readWide(address));
    }
    Word index = at.read(address, 0);
    if (instruction.has(Modifier.SCALE_OFFSET)) {
      return Place.vector(at, base, Wide.product(index, at.word(bytes)));
    }
    return at.target().atLeast(GFX12_5)
        ? Place.signedOffset(at, base, index)
        : Place.vector(at, base, index.zeroExtend());
  }

  /** Private addresses are translated here. Those of LDS resolve by themselves. */
  static Place flat(Lowering at, int bytes, int offset) {
    Place global = global(at, bytes, offset);
    Wide address = global.base().add(global.offset());
    Word aperture = address.high();
    Word owner = at.laneId();
    if (at.target().atLeast(GFX12_5)) {
      owner = aperture.field(OWNER_SHIFT, 5);
      aperture = aperture.withField(OWNER_SHIFT, 5, at.word(0));
    }
    Wide inScratch = scratchBase(at).add(interleaved(at, address.low(), owner).signExtend());
    return Place.vector(at, at.wide(0), aperture.equalTo(PRIVATE_HIGH).select(inScratch, address));
  }

  static Place scratch(Lowering at, int bytes, int offset) {
    int scale = at.instruction().has(Modifier.SCALE_OFFSET) ? bytes : 1;
    Word shared = Operands.orZero(at, Role.SBASE).add(offset);
    Word position = Operands.orZero(at, Role.ADDRESS).multiply(scale).add(shared);
    if (position.node().perLane()) {
      return Place.signedOffset(at, scratchBase(at), interleaved(at, position, at.laneId()));
    }
    Wide laneZero = scratchBase(at).add(interleaved(at, position, at.word(0)).signExtend());
    return Place.vector(at, laneZero, at.laneId().shiftLeft(2).zeroExtend());
  }

  /** The signed distance from the start of the wave's scratch to a byte of one lane. */
  private static Word interleaved(Lowering at, Word position, Word lane) {
    Word near = position.max(-FARTHEST).min(FARTHEST);
    Word row = near.and(~3).shiftLeft(Integer.numberOfTrailingZeros(at.lanes()));
    return row.add(lane.shiftLeft(2)).add(near.and(3));
  }

  /** Where the kernel must set FLAT_SCRATCH itself, what it put there counts. */
  private static Wide scratchBase(Lowering at) {
    if (at.target().has(Feature.ARCHITECTED_FLAT_SCRATCH)) {
      return at.wide(AddressSpace.SCRATCH_BASE);
    }
    Word high = at.scalar(ScalarRegisters.FLAT_SCRATCH_HI);
    return at.target().atLeast(GFX9)
        ? new Wide(at.scalar(ScalarRegisters.FLAT_SCRATCH_LO), high)
        : high.shiftLeft(8).zeroExtend().add(AddressSpace.SCRATCH_BASE);
  }
}
