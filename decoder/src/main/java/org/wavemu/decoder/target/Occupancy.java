package org.wavemu.decoder.target;

import java.util.Arrays;
import java.util.List;

/** How many waves of a kernel one SIMD holds at once, as LLVM 22 reckons it, and why no more. */
public record Occupancy(Target target, ResourceUse use) {

  /** What can hold occupancy below the target's maximum. */
  public enum Limit {
    VGPRS,
    SGPRS,
    LDS,
    /** Whole work-groups of this size leave slots empty, or use up the barriers. */
    WORK_GROUP_SIZE
  }

  /** The most SGPRs with which 10 waves fit, then 9, and so on. */
  private static final List<Integer> SGPR_STEPS_GFX6 = List.of(48, 56, 64, 72, 80);

  private static final List<Integer> SGPR_STEPS_GFX8 = List.of(80, 88, 100);

  public int wavesPerSimd() {
    return Arrays.stream(Limit.values()).mapToInt(this::wavesAllowedBy).min().orElseThrow();
  }

  /** The work-groups that one {@link ComputeUnit} holds at once. Zero means that none fits. */
  public int groupsPerComputeUnit() {
    int byRegisters = Math.min(wavesAllowedBy(Limit.VGPRS), wavesAllowedBy(Limit.SGPRS));
    return Math.min(
        byRegisters * unit().simds() / use.wavesPerGroup(),
        Math.min(unit().maxGroups(use.wavesPerGroup()), groupsInLds(use.ldsBytes())));
  }

  /** The limits that must all ease for occupancy to rise; none if it is at the maximum. */
  public List<Limit> limitedBy() {
    int waves = wavesPerSimd();
    return waves == target.maxWavesPerSimd()
        ? List.of()
        : Arrays.stream(Limit.values()).filter(limit -> wavesAllowedBy(limit) == waves).toList();
  }

  /** The waves on one SIMD if this were the only limit. */
  public int wavesAllowedBy(Limit limit) {
    return wavesWith(limit, amount(limit));
  }

  /**
   * How many registers or LDS bytes fewer would let this limit allow more waves. It is zero if no
   * saving would, and for the work-group size.
   */
  public int savingToRaise(Limit limit) {
    int waves = wavesAllowedBy(limit);
    if (wavesWith(limit, 0) == waves) {
      return 0;
    }
    int enough = 0;
    int tooMuch = amount(limit);
    while (tooMuch - enough > 1) {
      int middle = (enough + tooMuch) >>> 1;
      if (wavesWith(limit, middle) > waves) {
        enough = middle;
      } else {
        tooMuch = middle;
      }
    }
    return amount(limit) - enough;
  }

  private int amount(Limit limit) {
    return switch (limit) {
      case VGPRS -> use.vgprs();
      case SGPRS -> use.sgprs();
      case LDS -> use.ldsBytes();
      case WORK_GROUP_SIZE -> 0;
    };
  }

  private int wavesWith(Limit limit, int amount) {
    long waves =
        switch (limit) {
          case VGPRS -> {
            RegisterFile file = RegisterFile.vector(target, use.waveSize());
            yield file.total() / file.allocation(Math.min(amount, file.total()));
          }
          case SGPRS -> wavesWithSgprs(amount);
          case LDS -> wavesOf(groupsInLds(amount));
          case WORK_GROUP_SIZE -> wavesOf(unit().maxGroups(use.wavesPerGroup()));
        };
    return Math.clamp(waves, 1, target.maxWavesPerSimd());
  }

  private long wavesWithSgprs(int sgprs) {
    if (target.atLeast(Generation.GFX10)) {
      return target.maxWavesPerSimd();
    }
    List<Integer> steps = target.atLeast(Generation.GFX8) ? SGPR_STEPS_GFX8 : SGPR_STEPS_GFX6;
    return 10 - steps.stream().filter(step -> sgprs > step).count();
  }

  private int groupsInLds(int bytes) {
    return unit().ldsBytes() / Math.max(1, bytes);
  }

  /** The waves on the fullest SIMD. */
  private long wavesOf(int groups) {
    return Math.ceilDiv((long) groups * use.wavesPerGroup(), unit().simds());
  }

  private ComputeUnit unit() {
    return ComputeUnit.of(target, use.wgpMode());
  }
}
