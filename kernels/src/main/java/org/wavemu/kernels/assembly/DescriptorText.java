package org.wavemu.kernels.assembly;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX7;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.RegisterFile;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.object.DescriptorField;
import org.wavemu.kernels.object.KernelDescriptor;

/** Writes a kernel descriptor as the directives that assemble to it. */
final class DescriptorText {
  private DescriptorText() {}

  static List<String> directives(KernelDescriptor descriptor) {
    Target target = descriptor.target();
    List<String> lines = new ArrayList<>();
    for (DescriptorField field : DescriptorField.values()) {
      if (field.existsOn(target)) {
        lines.add(field.directive() + " " + value(descriptor, field));
      }
    }
    // The descriptor holds only the sum of the numbered and the extra SGPRs.
    int reserve = needsExtraSgprs(descriptor) ? 1 : 0;
    if (target.before(GFX10)) {
      lines.add(KernelBlock.RESERVE_VCC + " " + reserve);
      if (target.atLeast(GFX7) && !target.has(Feature.ARCHITECTED_FLAT_SCRATCH)) {
        lines.add(KernelBlock.RESERVE_FLAT_SCRATCH + " " + reserve);
      }
    }
    return lines;
  }

  private static boolean needsExtraSgprs(KernelDescriptor descriptor) {
    return descriptor.sgprs() > RegisterFile.scalar(descriptor.target()).addressable();
  }

  private static long value(KernelDescriptor descriptor, DescriptorField field) {
    return switch (field) {
      case NEXT_FREE_VGPR -> descriptor.vectorRegisters();
      case NEXT_FREE_SGPR -> nextFreeSgpr(descriptor);
      case ACCUM_OFFSET -> descriptor.accumOffset();
      default -> descriptor.get(field);
    };
  }

  private static int nextFreeSgpr(KernelDescriptor descriptor) {
    Target target = descriptor.target();
    if (target.atLeast(GFX10)) {
      return descriptor.sgprs();
    }
    boolean reserve = needsExtraSgprs(descriptor);
    int extra =
        RegisterFile.extraSgprs(
            target, reserve, reserve || target.before(GFX7), target.xnack().mayBeOn());
    return Math.min(descriptor.sgprs() - extra, RegisterFile.scalar(target).addressable());
  }
}
