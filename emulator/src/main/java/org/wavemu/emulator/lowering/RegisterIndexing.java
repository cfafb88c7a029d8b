package org.wavemu.emulator.lowering;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX8;

import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.VgprFields;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;

/**
 * Moves an instruction's VGPR operands as the wave's mode asks, so that meanings and checks see the
 * registers really used: by gfx8's and gfx9's GPR index, and by gfx12.5's register banks.
 */
public final class RegisterIndexing {
  /** The bit of MODE that turns GPR indexing on. M0 then holds the index and four enables. */
  public static final int GPR_INDEX_ENABLE = 27;

  /** Where MODE holds the banks, two bits each: of the destination, then of sources 0 to 2. */
  public static final int BANKS = 12;

  private RegisterIndexing() {}

  static Instruction apply(Lowering at, Instruction instruction) {
    Target target = at.target();
    if (target.has(Feature.VGPRS_1024)) {
      int banks = at.mode() >> BANKS & 0xff;
      // MODE has the destination first, and s_set_vgpr_msb has it last.
      return VgprFields.inBanks(instruction, banks >> 2 | (banks & 3) << 6);
    }
    boolean indexable =
        target.atLeast(GFX8) && target.before(GFX10) && instruction.format().isVectorAlu();
    if (indexable && (at.mode() >> GPR_INDEX_ENABLE & 1) != 0) {
      int m0 = at.knownM0();
      return VgprFields.moved(instruction, group -> (m0 >> (12 + group) & 1) * (m0 & 0xff));
    }
    return instruction;
  }
}
