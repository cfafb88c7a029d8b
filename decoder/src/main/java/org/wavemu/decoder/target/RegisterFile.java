package org.wavemu.decoder.target;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX8;

/**
 * The scalar or the vector registers of one SIMD.
 *
 * @param total how many its waves share
 * @param addressable the most for one wave; in a unified file, VGPRs and AGPRs together
 * @param granule the unit in which the hardware hands them out
 * @param encodingGranule the unit in which a kernel descriptor counts them
 */
public record RegisterFile(int total, int addressable, int granule, int encodingGranule) {

  public static RegisterFile scalar(Target target) {
    if (target.atLeast(GFX10)) {
      return new RegisterFile(800, 106, 106, 8);
    }
    if (target.atLeast(GFX8)) {
      return new RegisterFile(800, target.has(Feature.SGPR_INIT_BUG) ? 96 : 102, 16, 8);
    }
    return new RegisterFile(512, 104, 8, 8);
  }

  public static RegisterFile vector(Target target, int waveSize) {
    if (target.has(Feature.UNIFIED_REGISTER_FILE)) {
      return new RegisterFile(512, 512, 8, 8);
    }
    if (target.before(GFX10)) {
      return new RegisterFile(256, 256, 4, 4);
    }
    int scale = 64 / waveSize;
    boolean large = target.has(Feature.LARGE_VGPR_FILE);
    boolean banked = target.has(Feature.VGPRS_1024);
    return new RegisterFile(
        scale * (large ? 768 : 512),
        banked ? scale * 512 : 256,
        scale * (large ? 12 : target.has(Feature.GFX10_3_INSTS) ? 8 : 4),
        scale * (banked ? 8 : 4));
  }

  /** The SGPRs that a wave needs past its numbered ones, to hold the special registers it uses. */
  public static int extraSgprs(Target target, boolean vcc, boolean flatScratch, boolean xnackMask) {
    int forVcc = vcc ? 2 : 0;
    if (target.atLeast(GFX10)) {
      return forVcc;
    }
    if (target.before(GFX8)) {
      return flatScratch ? 4 : forVcc;
    }
    if (flatScratch || target.has(Feature.ARCHITECTED_FLAT_SCRATCH)) {
      return 6;
    }
    return xnackMask ? 4 : forVcc;
  }

  /** How many registers a wave that uses this many takes from the file. */
  public int allocation(int used) {
    return Math.ceilDiv(Math.max(1, used), granule) * granule;
  }
}
