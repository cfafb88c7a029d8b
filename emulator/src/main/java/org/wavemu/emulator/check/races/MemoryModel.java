package org.wavemu.emulator.check.races;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX12;
import static org.wavemu.decoder.target.Generation.GFX12_5;

import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Format;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.check.waits.Counters;
import org.wavemu.emulator.check.waits.Queue;
import org.wavemu.kernels.object.DescriptorField;
import org.wavemu.kernels.object.KernelDescriptor;

/**
 * What it takes to order accesses on a target, from "Memory Model" in LLVM's AMDGPUUsage.
 *
 * @param splitGroups whether a group's waves may be on compute units with caches of their own
 */
record MemoryModel(Target target, Counters counters, boolean splitGroups) {
  private static final int DEVICE_SCOPE = 2;

  /** The instructions of a fence, other than its waits. */
  enum Fence {
    /** Lets plain loads see what other compute units of the group have written. */
    INVALIDATE_FOR_GROUP,
    INVALIDATE_FOR_DEVICE,
    WRITE_BACK
  }

  static MemoryModel of(KernelDescriptor descriptor) {
    Target target = descriptor.target();
    boolean split =
        descriptor.wgpMode()
            || (target.has(Feature.UNIFIED_REGISTER_FILE)
                && descriptor.isSet(DescriptorField.TG_SPLIT));
    return new MemoryModel(target, new Counters(target), split);
  }

  /** Whether a barrier orders only those of a group's global stores that have been waited for. */
  boolean groupWaitsForStores() {
    return splitGroups || target.atLeast(GFX12_5);
  }

  /** Whether stores reach other groups only by a write-back, as a device has several L2 caches. */
  boolean needsWriteBack() {
    return target.has(Feature.GFX940_INSTS) || target.atLeast(GFX12_5);
  }

  /** Whether an atomic store to global memory has the bits of a plain one. */
  boolean atomicStoresLookPlain() {
    return target.before(GFX12) && !target.has(Feature.GFX940_INSTS);
  }

  /** The counter's queue that a stream of stores is in. */
  Queue queueOf(int stream) {
    return switch (stream) {
      case Stream.LDS_STORES -> Queue.LDS;
      case Stream.LOADS_TO_LDS -> Queue.VECTOR_LOAD;
      case Stream.ASYNC -> Queue.ASYNC;
      case Stream.TENSOR -> Queue.TENSOR;
      default -> counters.storeQueue();
    };
  }

  /** The stream of an instruction's plain stores to LDS, or to global memory. */
  int streamOf(Instruction instruction, boolean lds) {
    var queues = counters.queuesOf(instruction);
    if (queues.contains(Queue.ASYNC) || queues.contains(Queue.TENSOR)) {
      return queues.contains(Queue.ASYNC) ? Stream.ASYNC : Stream.TENSOR;
    } else if (lds) {
      return queues.contains(Queue.LDS) ? Stream.LDS_STORES : Stream.LOADS_TO_LDS;
    }
    return queues.contains(counters.storeQueue()) ? Stream.GLOBAL_STORES : Stream.PROMPT;
  }

  @Nullable Fence fenceOf(Instruction instruction) {
    if (!instruction.format().isVectorMemory()) {
      return null;
    }
    String name = instruction.opcode().mnemonic();
    boolean wide = instruction.has(Modifier.SCC) || instruction.get(Modifier.SCOPE) >= DEVICE_SCOPE;
    return switch (name) {
      case "buffer_gl0_inv" -> Fence.INVALIDATE_FOR_GROUP;
      case "buffer_gl1_inv", "buffer_wbinvl1", "buffer_wbinvl1_vol", "buffer_wbinvl1_sc" ->
          Fence.INVALIDATE_FOR_DEVICE;
      case "buffer_inv", "global_inv", "global_wbinv" ->
          wide ? Fence.INVALIDATE_FOR_DEVICE : Fence.INVALIDATE_FOR_GROUP;
      case "buffer_wbl2", "global_wb" -> wide && needsWriteBack() ? Fence.WRITE_BACK : null;
      default -> null;
    };
  }

  /** How a fence is spelt here. */
  String textOf(Fence fence) {
    if (target.atLeast(GFX12)) {
      return switch (fence) {
        case INVALIDATE_FOR_GROUP -> "global_inv scope:SCOPE_SE";
        case INVALIDATE_FOR_DEVICE -> "global_inv scope:SCOPE_DEV";
        case WRITE_BACK -> "global_wb scope:SCOPE_DEV";
      };
    } else if (target.has(Feature.GFX940_INSTS)) {
      return switch (fence) {
        case INVALIDATE_FOR_GROUP -> "buffer_inv sc0";
        case INVALIDATE_FOR_DEVICE -> "buffer_inv sc1";
        case WRITE_BACK -> "buffer_wbl2 sc1";
      };
    } else if (target.atLeast(GFX10)) {
      return fence == Fence.INVALIDATE_FOR_GROUP
          ? "buffer_gl0_inv"
          : "buffer_gl1_inv` and `buffer_gl0_inv";
    }
    return "buffer_wbinvl1";
  }

  static boolean isExchange(Instruction instruction) {
    String name = instruction.name();
    return name.contains("swap") || name.contains("cmpst") || name.contains("xchg");
  }

  /** Whether a wave can learn of another's release by this: an atomic's result, or its load. */
  static boolean mayObserve(Instruction instruction) {
    Format format = instruction.format();
    if (!instruction.has(Role.DST)) {
      return false;
    } else if (format == Format.DS) {
      return instruction.name().contains("_rtn")
          || instruction.name().matches("ds_(append|consume)");
    }
    return (format.isVectorMemory() || format == Format.SMEM)
        && format != Format.SCRATCH
        && (instruction.name().contains("atomic")
            || instruction.has(Modifier.GLC)
            || instruction.has(Modifier.SCC)
            || instruction.has(Modifier.SCOPE));
  }
}
