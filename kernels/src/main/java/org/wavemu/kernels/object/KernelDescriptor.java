package org.wavemu.kernels.object;

import static org.wavemu.kernels.object.DescriptorField.ACCUM_OFFSET;
import static org.wavemu.kernels.object.DescriptorField.DX10_CLAMP;
import static org.wavemu.kernels.object.DescriptorField.FLOAT_DENORM_MODE_16_64;
import static org.wavemu.kernels.object.DescriptorField.FLOAT_DENORM_MODE_32;
import static org.wavemu.kernels.object.DescriptorField.FLOAT_ROUND_MODE_16_64;
import static org.wavemu.kernels.object.DescriptorField.FLOAT_ROUND_MODE_32;
import static org.wavemu.kernels.object.DescriptorField.FP16_OVERFLOW;
import static org.wavemu.kernels.object.DescriptorField.GROUP_SEGMENT_FIXED_SIZE;
import static org.wavemu.kernels.object.DescriptorField.IEEE_MODE;
import static org.wavemu.kernels.object.DescriptorField.KERNARG_SIZE;
import static org.wavemu.kernels.object.DescriptorField.NEXT_FREE_SGPR;
import static org.wavemu.kernels.object.DescriptorField.NEXT_FREE_VGPR;
import static org.wavemu.kernels.object.DescriptorField.PRIVATE_SEGMENT_FIXED_SIZE;
import static org.wavemu.kernels.object.DescriptorField.SYSTEM_VGPR_WORKITEM_ID;
import static org.wavemu.kernels.object.DescriptorField.USER_SGPR_COUNT;
import static org.wavemu.kernels.object.DescriptorField.USER_SGPR_KERNARG_PRELOAD_LENGTH;
import static org.wavemu.kernels.object.DescriptorField.USER_SGPR_KERNARG_PRELOAD_OFFSET;
import static org.wavemu.kernels.object.DescriptorField.USES_DYNAMIC_STACK;
import static org.wavemu.kernels.object.DescriptorField.WAVEFRONT_SIZE32;
import static org.wavemu.kernels.object.DescriptorField.WORKGROUP_PROCESSOR_MODE;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Generation;
import org.wavemu.decoder.target.RegisterFile;
import org.wavemu.decoder.target.Target;

/** The 64 bytes that tell the hardware how to start a kernel's waves. */
public final class KernelDescriptor {
  public static final int BYTES = 64;

  /** Where the distance from the descriptor to the kernel's code is kept. */
  public static final int ENTRY_OFFSET_POSITION = 16;

  private static final int PRELOAD_PROLOGUE_BYTES = 256;

  /** The unit of {@link DescriptorField#ACCUM_OFFSET}. */
  public static final int ACCUM_GRANULE = 4;

  private final Target target;
  private final ByteBuffer bytes;

  public KernelDescriptor(Target target, byte[] bytes) {
    this.target = target;
    this.bytes = ByteBuffer.wrap(bytes.clone()).order(ByteOrder.LITTLE_ENDIAN);
  }

  public Target target() {
    return target;
  }

  public byte[] bytes() {
    return bytes.array().clone();
  }

  /** A field as it is encoded, or zero if the target has no such field. */
  public long get(DescriptorField field) {
    return field.existsOn(target)
        ? bytes.getInt(field.wordOffset) >>> field.shift & field.maximum(target)
        : 0;
  }

  /** A copy with one field encoded anew. */
  public KernelDescriptor with(DescriptorField field, long value) {
    var copy = new KernelDescriptor(target, bytes.array());
    long mask = field.maximum(target) << field.shift;
    long word = (bytes.getInt(field.wordOffset) & ~mask) | (value << field.shift & mask);
    copy.bytes.putInt(field.wordOffset, (int) word);
    return copy;
  }

  public boolean isSet(DescriptorField field) {
    return get(field) != 0;
  }

  private int count(DescriptorField field) {
    return (int) Math.min(get(field), Integer.MAX_VALUE);
  }

  long entryOffset() {
    return bytes.getLong(ENTRY_OFFSET_POSITION);
  }

  /** The LDS of one work-group, before any that the launch adds. */
  public int ldsBytes() {
    return count(GROUP_SEGMENT_FIXED_SIZE);
  }

  /** The scratch memory of one work-item, before any dynamic stack. */
  public int scratchBytes() {
    return count(PRIVATE_SEGMENT_FIXED_SIZE);
  }

  public boolean usesDynamicStack() {
    return isSet(USES_DYNAMIC_STACK);
  }

  public int kernargBytes() {
    return count(KERNARG_SIZE);
  }

  public int waveSize() {
    return isSet(WAVEFRONT_SIZE32) || target.has(Feature.WAVE32_ONLY) ? 32 : 64;
  }

  /** Whether a work-group may use both compute units of a work-group processor. */
  public boolean wgpMode() {
    return isSet(WORKGROUP_PROCESSOR_MODE);
  }

  /** The enabled user SGPRs, which fill registers from {@code s0} on. */
  public List<UserSgpr> userSgprs() {
    List<UserSgpr> enabled = new ArrayList<>();
    for (UserSgpr sgpr : UserSgpr.values()) {
      if (isSet(sgpr.enable)) {
        enabled.add(sgpr);
      }
    }
    return enabled;
  }

  /** How many dwords of the arguments follow the enabled user SGPRs. */
  public int preloadDwords() {
    return count(USER_SGPR_KERNARG_PRELOAD_LENGTH);
  }

  /** The first dword of the arguments that is preloaded. */
  public int preloadOffsetDwords() {
    return count(USER_SGPR_KERNARG_PRELOAD_OFFSET);
  }

  /**
   * How far past its entry a kernel starts: over the code that would load the preloaded arguments.
   */
  public int preloadPrologueBytes() {
    return preloadDwords() > 0 && target.before(Generation.GFX12_5) ? PRELOAD_PROLOGUE_BYTES : 0;
  }

  /** The number of the first system SGPR, which may lie past the last enabled user SGPR. */
  public int userSgprCount() {
    return count(USER_SGPR_COUNT);
  }

  /** The enabled system SGPRs, which fill registers from {@link #userSgprCount} on. */
  public List<SystemSgpr> systemSgprs() {
    List<SystemSgpr> enabled = new ArrayList<>();
    for (SystemSgpr sgpr : SystemSgpr.values()) {
      if (isSet(sgpr.enable)) {
        enabled.add(sgpr);
      }
    }
    return enabled;
  }

  /** How many of the work-item ids x, y and z the wave is given. */
  public int workItemIds() {
    return Math.min(3, 1 + count(SYSTEM_VGPR_WORKITEM_ID));
  }

  /** The MODE register at the start: rounding, denormals, DX10_CLAMP, IEEE and FP16_OVFL. */
  public int initialMode() {
    return count(FLOAT_ROUND_MODE_32)
        | count(FLOAT_ROUND_MODE_16_64) << 2
        | count(FLOAT_DENORM_MODE_32) << 4
        | count(FLOAT_DENORM_MODE_16_64) << 6
        | count(DX10_CLAMP) << 8
        | count(IEEE_MODE) << 9
        | count(FP16_OVERFLOW) << 23;
  }

  /** The vector registers that a wave takes from its file; in a unified one, with the AGPRs. */
  public int vectorRegisters() {
    return (count(NEXT_FREE_VGPR) + 1) * RegisterFile.vector(target, waveSize()).encodingGranule();
  }

  /** Where the AGPRs start in a unified register file. */
  public int accumOffset() {
    return (count(ACCUM_OFFSET) + 1) * ACCUM_GRANULE;
  }

  /** How many VGPRs a wave may name. */
  public int vgprs() {
    return target.has(Feature.UNIFIED_REGISTER_FILE)
        ? Math.min(accumOffset(), vectorRegisters())
        : vectorRegisters();
  }

  /** How many AGPRs a wave may name. gfx908 has as many as VGPRs. */
  public int agprs() {
    if (target.has(Feature.UNIFIED_REGISTER_FILE)) {
      return vectorRegisters() - vgprs();
    }
    return target.has(Feature.AGPRS) ? vectorRegisters() : 0;
  }

  /** How many SGPRs a wave is given. Before gfx10 this counts those that hold VCC and its kin. */
  public int sgprs() {
    RegisterFile file = RegisterFile.scalar(target);
    return target.atLeast(Generation.GFX10)
        ? file.addressable()
        : (count(NEXT_FREE_SGPR) + 1) * file.encodingGranule();
  }
}
