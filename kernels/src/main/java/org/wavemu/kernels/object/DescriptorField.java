package org.wavemu.kernels.object;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX11;
import static org.wavemu.decoder.target.Generation.GFX12;
import static org.wavemu.decoder.target.Generation.GFX12_5;
import static org.wavemu.decoder.target.Generation.GFX9;

import java.util.Locale;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;

/** The fields of a kernel descriptor, each named after its {@code .amdhsa_} directive. */
public enum DescriptorField {
  GROUP_SEGMENT_FIXED_SIZE(0, 0, 32),
  PRIVATE_SEGMENT_FIXED_SIZE(4, 0, 32),
  KERNARG_SIZE(8, 0, 32),

  // COMPUTE_PGM_RSRC3
  ACCUM_OFFSET(44, 0, 6),
  TG_SPLIT(44, 16, 1),
  SHARED_VGPR_COUNT(44, 0, 4),
  INST_PREF_SIZE(44, 4, 8),
  NAMED_BARRIER_COUNT(44, 14, 3),

  // COMPUTE_PGM_RSRC1
  NEXT_FREE_VGPR(48, 0, 6),
  NEXT_FREE_SGPR(48, 6, 4),
  FLOAT_ROUND_MODE_32(48, 12, 2),
  FLOAT_ROUND_MODE_16_64(48, 14, 2),
  FLOAT_DENORM_MODE_32(48, 16, 2),
  FLOAT_DENORM_MODE_16_64(48, 18, 2),
  DX10_CLAMP(48, 21, 1),
  ROUND_ROBIN_SCHEDULING(48, 21, 1),
  IEEE_MODE(48, 23, 1),
  FP16_OVERFLOW(48, 26, 1),
  WORKGROUP_PROCESSOR_MODE(48, 29, 1),
  MEMORY_ORDERED(48, 30, 1),
  FORWARD_PROGRESS(48, 31, 1),

  // COMPUTE_PGM_RSRC2
  ENABLE_PRIVATE_SEGMENT(52, 0, 1),
  SYSTEM_SGPR_PRIVATE_SEGMENT_WAVEFRONT_OFFSET(52, 0, 1),
  USER_SGPR_COUNT(52, 1, 6),
  SYSTEM_SGPR_WORKGROUP_ID_X(52, 7, 1),
  SYSTEM_SGPR_WORKGROUP_ID_Y(52, 8, 1),
  SYSTEM_SGPR_WORKGROUP_ID_Z(52, 9, 1),
  SYSTEM_SGPR_WORKGROUP_INFO(52, 10, 1),
  SYSTEM_VGPR_WORKITEM_ID(52, 11, 2),
  EXCEPTION_FP_IEEE_INVALID_OP(52, 24, 1),
  EXCEPTION_FP_DENORM_SRC(52, 25, 1),
  EXCEPTION_FP_IEEE_DIV_ZERO(52, 26, 1),
  EXCEPTION_FP_IEEE_OVERFLOW(52, 27, 1),
  EXCEPTION_FP_IEEE_UNDERFLOW(52, 28, 1),
  EXCEPTION_FP_IEEE_INEXACT(52, 29, 1),
  EXCEPTION_INT_DIV_ZERO(52, 30, 1),

  // The kernel code properties, and the preloaded arguments
  USER_SGPR_PRIVATE_SEGMENT_BUFFER(56, 0, 1),
  USER_SGPR_DISPATCH_PTR(56, 1, 1),
  USER_SGPR_QUEUE_PTR(56, 2, 1),
  USER_SGPR_KERNARG_SEGMENT_PTR(56, 3, 1),
  USER_SGPR_DISPATCH_ID(56, 4, 1),
  USER_SGPR_FLAT_SCRATCH_INIT(56, 5, 1),
  USER_SGPR_PRIVATE_SEGMENT_SIZE(56, 6, 1),
  WAVEFRONT_SIZE32(56, 10, 1),
  USES_DYNAMIC_STACK(56, 11, 1),
  USER_SGPR_KERNARG_PRELOAD_LENGTH(56, 16, 7),
  USER_SGPR_KERNARG_PRELOAD_OFFSET(56, 23, 9);

  final int wordOffset;
  final int shift;
  private final int widest;

  DescriptorField(int wordOffset, int shift, int widest) {
    this.wordOffset = wordOffset;
    this.shift = shift;
    this.widest = widest;
  }

  public String directive() {
    return ".amdhsa_" + name().toLowerCase(Locale.ROOT);
  }

  /** The largest value that the field holds on a target. */
  public long maximum(Target target) {
    int width =
        switch (this) {
          case USER_SGPR_COUNT -> target.atLeast(GFX12_5) ? widest : 5;
          case INST_PREF_SIZE -> target.atLeast(GFX12) ? widest : 6;
          default -> widest;
        };
    return (1L << width) - 1;
  }

  public boolean existsOn(Target target) {
    return switch (this) {
      case ACCUM_OFFSET, TG_SPLIT -> target.has(Feature.UNIFIED_REGISTER_FILE);
      case SHARED_VGPR_COUNT -> target.atLeast(GFX10) && target.before(GFX12);
      case INST_PREF_SIZE -> target.atLeast(GFX11);
      case NAMED_BARRIER_COUNT -> target.atLeast(GFX12_5);
      case DX10_CLAMP, IEEE_MODE -> !target.has(Feature.GFX11_7_INSTS);
      case ROUND_ROBIN_SCHEDULING -> target.atLeast(GFX12);
      case FP16_OVERFLOW -> target.atLeast(GFX9);
      case WORKGROUP_PROCESSOR_MODE -> target.has(Feature.WGP_MODE);
      case MEMORY_ORDERED, FORWARD_PROGRESS, WAVEFRONT_SIZE32 -> target.atLeast(GFX10);
      case ENABLE_PRIVATE_SEGMENT -> target.has(Feature.ARCHITECTED_FLAT_SCRATCH);
      case SYSTEM_SGPR_PRIVATE_SEGMENT_WAVEFRONT_OFFSET,
          USER_SGPR_PRIVATE_SEGMENT_BUFFER,
          USER_SGPR_FLAT_SCRATCH_INIT ->
          !target.has(Feature.ARCHITECTED_FLAT_SCRATCH);
      case USER_SGPR_KERNARG_PRELOAD_LENGTH, USER_SGPR_KERNARG_PRELOAD_OFFSET ->
          target.has(Feature.KERNARG_PRELOAD);
      default -> true;
    };
  }
}
