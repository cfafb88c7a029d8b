package org.wavemu.decoder.target;

/**
 * What a kernel's work-groups take from a compute unit.
 *
 * @param workGroupSize in work-items
 * @param sgprs of one wave, with its {@linkplain RegisterFile#extraSgprs extra ones}
 * @param vgprs of one wave; in a unified file, with the AGPRs
 * @param ldsBytes of one work-group
 */
public record ResourceUse(
    int waveSize, boolean wgpMode, int workGroupSize, int sgprs, int vgprs, int ldsBytes) {

  public int wavesPerGroup() {
    return Math.max(1, Math.ceilDiv(workGroupSize, waveSize));
  }
}
