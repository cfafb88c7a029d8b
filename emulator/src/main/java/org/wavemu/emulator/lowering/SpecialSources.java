package org.wavemu.emulator.lowering;

import org.wavemu.decoder.instruction.SpecialSource;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.memory.AddressSpace;

/** The read-only values that a source operand can name. */
final class SpecialSources {
  private static final long APERTURE_END = 0xffffffffL;

  private SpecialSources() {}

  static Wide value(Lowering at, SpecialSource source) {
    return switch (source) {
      case SHARED_BASE -> at.wide(AddressSpace.LDS_APERTURE);
      case SHARED_LIMIT -> at.wide(AddressSpace.LDS_APERTURE + APERTURE_END);
      case PRIVATE_BASE -> at.wide(AddressSpace.PRIVATE_APERTURE);
      case PRIVATE_LIMIT -> at.wide(AddressSpace.PRIVATE_APERTURE + APERTURE_END);
      case FLAT_SCRATCH_BASE_LO -> at.wide(AddressSpace.PRIVATE_APERTURE);
      case FLAT_SCRATCH_BASE_HI -> at.wide(AddressSpace.PRIVATE_APERTURE >>> 32);
      case VCCZ -> at.vcc().isZero().toWord().zeroExtend();
      case EXECZ -> at.exec().isZero().toWord().zeroExtend();
      case SCC -> at.scc().toWord().zeroExtend();
      case POPS_EXITING_WAVE_ID, LDS_DIRECT ->
          throw Refusal.unsupported("the graphics source " + source);
    };
  }
}
