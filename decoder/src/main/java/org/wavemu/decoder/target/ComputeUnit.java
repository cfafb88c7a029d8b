package org.wavemu.decoder.target;

/**
 * The block of SIMDs whose LDS and barriers work-groups share: a compute unit, or in WGP mode a
 * work-group processor.
 *
 * @param barriers the most work-groups of several waves that it holds at once
 */
public record ComputeUnit(int simds, int wavesPerSimd, int ldsBytes, int barriers) {

  public static ComputeUnit of(Target target, boolean wgpMode) {
    int waves = target.maxWavesPerSimd();
    if (!target.has(Feature.WGP_MODE)) {
      return new ComputeUnit(4, waves, target.ldsBytes(), 16);
    }
    // Before gfx13, one work-group can address only half of a WGP's LDS.
    int wgpLds = (target.atLeast(Generation.GFX13) ? 1 : 2) * target.ldsBytes();
    return wgpMode
        ? new ComputeUnit(4, waves, wgpLds, 32)
        : new ComputeUnit(2, waves, wgpLds / 2, 16);
  }

  /** The most work-groups of this many waves that it holds, registers and LDS aside. */
  public int maxGroups(int wavesPerGroup) {
    int bySlots = simds * wavesPerSimd / wavesPerGroup;
    return wavesPerGroup == 1 ? bySlots : Math.min(bySlots, barriers);
  }
}
