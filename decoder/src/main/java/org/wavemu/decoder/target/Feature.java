package org.wavemu.decoder.target;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX11;
import static org.wavemu.decoder.target.Generation.GFX12;
import static org.wavemu.decoder.target.Generation.GFX12_5;
import static org.wavemu.decoder.target.Generation.GFX7;
import static org.wavemu.decoder.target.Generation.GFX9;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What sets processors apart. A processor has a feature if its row in {@code targets.txt} lists it,
 * if it is of the generation named here or a later one, or if it has the feature named here.
 */
public enum Feature {
  /** The instructions of CDNA 4. */
  GFX950_INSTS,
  /** The instructions of CDNA 3. */
  GFX940_INSTS(GFX950_INSTS),
  /** The instructions of CDNA 2. */
  GFX90A_INSTS(GFX940_INSTS),
  /** The instructions of CDNA 1, MFMA among them. */
  GFX908_INSTS(GFX90A_INSTS),
  /** The instructions of RDNA 2. */
  GFX10_3_INSTS(GFX11),
  /** The additions of gfx1170: RDNA 4's WMMA layout and 8-bit floats. */
  GFX11_7_INSTS(GFX12),
  /** The additions of RDNA 3.5, scalar floats among them. */
  GFX11_5_INSTS(GFX11_7_INSTS),

  WAVE32(GFX10),
  WAVE32_ONLY,
  /** A work-group may spread over the two compute units of a work-group processor. */
  WGP_MODE,
  /** Work-groups may be launched in clusters. */
  CLUSTERS(GFX12_5),

  /** Accumulation registers, {@code a0} to {@code a255}. */
  AGPRS(GFX908_INSTS),
  /** VGPRs and AGPRs share one file, divided at the descriptor's {@code accum_offset}. */
  UNIFIED_REGISTER_FILE(GFX90A_INSTS),
  /** The vector register file is half as large again. */
  LARGE_VGPR_FILE,
  /** A wave may have 1024 VGPRs, reached through {@code s_set_vgpr_msb}. */
  VGPRS_1024,
  /** A tuple of vector registers starts at an even one. */
  ALIGNED_VGPR_TUPLES(VGPRS_1024, GFX90A_INSTS),
  /** Every wave must be given exactly 96 SGPRs. */
  SGPR_INIT_BUG,

  /** The three work-item ids arrive in {@code v0}, ten bits each. */
  PACKED_WORK_ITEM_IDS(GFX11, GFX90A_INSTS),
  /** The hardware sets FLAT_SCRATCH, and no scratch descriptor or wave offset arrives in SGPRs. */
  ARCHITECTED_FLAT_SCRATCH(GFX11, GFX940_INSTS),
  /** Work-group ids arrive in {@code ttmp9} and {@code ttmp7}, and the wave's in {@code ttmp8}. */
  ARCHITECTED_SGPRS(GFX12),
  /** Kernel arguments may arrive in user SGPRs. */
  KERNARG_PRELOAD(GFX12_5, GFX90A_INSTS),
  /** In wave32, compilers pad the user SGPRs until they and the system SGPRs are at least 16. */
  USER_SGPR_INIT_16,

  /** A branch over exactly 63 dwords goes wrong, so assemblers pad it. */
  BRANCH_OFFSET_BUG,

  FLAT_ADDRESSING(GFX7),
  /** Memory instructions can be replayed after a page fault, which a target id may turn off. */
  XNACK_MODES,
  /** Memory instructions can be replayed after a page fault. */
  XNACK(XNACK_MODES),
  /** Registers can be protected by ECC, which makes 16-bit loads write all 32 bits. */
  SRAMECC,
  /** 16-bit formatted buffer data takes a whole register for each component. */
  UNPACKED_D16,
  /** 8-bit floats are the OCP ones, e4m3 and e5m2, and not their fnuz kin. */
  OCP_FP8(GFX950_INSTS, GFX11_7_INSTS),
  FAST_FMA_F32(GFX9);

  private final @Nullable Generation since;
  private final @Nullable Feature impliedBy;
  private final @Nullable Feature alsoImpliedBy;

  Feature() {
    this(null, null, null);
  }

  Feature(Generation since) {
    this(since, null, null);
  }

  Feature(Feature impliedBy) {
    this(null, impliedBy, null);
  }

  Feature(Generation since, Feature impliedBy) {
    this(since, impliedBy, null);
  }

  Feature(Feature impliedBy, Feature alsoImpliedBy) {
    this(null, impliedBy, alsoImpliedBy);
  }

  Feature(
      @Nullable Generation since, @Nullable Feature impliedBy, @Nullable Feature alsoImpliedBy) {
    this.since = since;
    this.impliedBy = impliedBy;
    this.alsoImpliedBy = alsoImpliedBy;
  }

  /** Whether this follows from a generation and from the features declared before this one. */
  boolean followsFrom(Generation generation, Set<Feature> earlier) {
    return (since != null && generation.atLeast(since))
        || earlier.contains(impliedBy)
        || earlier.contains(alsoImpliedBy);
  }
}
