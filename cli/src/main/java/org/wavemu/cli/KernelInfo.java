package org.wavemu.cli;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Occupancy;
import org.wavemu.decoder.target.Occupancy.Limit;
import org.wavemu.decoder.target.ResourceUse;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.object.Argument;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.Kernel;
import org.wavemu.kernels.object.KernelDescriptor;
import org.wavemu.kernels.object.KernelMetadata;

/** What {@code wavemu info} tells of one kernel. */
final class KernelInfo {
  private static final int WORK_GROUP_SIZE_WITHOUT_METADATA = 256;

  private final CodeObject object;
  private final Target target;
  private final Kernel kernel;
  private final KernelDescriptor descriptor;
  private final ResourceUse use;
  private final Occupancy occupancy;

  /** Reckons occupancy for a work-group size, which may be left empty, and some dynamic LDS. */
  KernelInfo(CodeObject object, Kernel kernel, List<Integer> local, int dynamicLds) {
    this.object = object;
    this.kernel = kernel;
    target = object.target();
    descriptor = kernel.descriptor();
    int lds = (int) Math.min(Integer.MAX_VALUE, (long) descriptor.ldsBytes() + dynamicLds);
    use = kernel.resourceUse(workGroupSize(local.isEmpty() ? usualSize() : local), lds);
    occupancy = new Occupancy(target, use);
  }

  private List<Integer> usualSize() {
    KernelMetadata metadata = kernel.metadata().orElse(null);
    if (metadata == null || metadata.maxWorkGroupSize() == 0) {
      return List.of(WORK_GROUP_SIZE_WITHOUT_METADATA);
    }
    List<Integer> required = metadata.requiredWorkGroupSize();
    return required.isEmpty() ? List.of(metadata.maxWorkGroupSize()) : required;
  }

  private static int workGroupSize(List<Integer> sizes) {
    return (int) sizes.stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b);
  }

  String text() {
    var text = new StringBuilder(kernel.demangledName()).append('\n');
    if (!kernel.demangledName().equals(kernel.name())) {
      row(text, "symbol", kernel.name());
    }
    String mode = target.has(Feature.WGP_MODE) ? ", " + unitName() + " mode" : "";
    row(
        text,
        "target",
        "%s, wave%d%s, code object v%d".formatted(target, use.waveSize(), mode, object.version()));
    row(text, "code", "%d bytes at 0x%x".formatted(codeBytes(), kernel.entry()));
    row(
        text,
        "arguments",
        descriptor.kernargBytes()
            + " bytes"
            + (kernel.metadata().isEmpty() ? ", no metadata" : ""));
    kernel
        .explicitArguments()
        .orElse(List.of())
        .forEach(each -> row(text, "", "%4d  %s".formatted(each.offset(), each.description())));
    row(text, "registers", registers());
    row(text, "LDS", use.ldsBytes() + " bytes a work-group");
    row(
        text,
        "scratch",
        descriptor.scratchBytes()
            + " bytes a work-item"
            + (descriptor.usesDynamicStack() ? ", and a dynamic stack" : ""));
    row(
        text,
        "occupancy",
        "%d of %d waves a SIMD; %d work-groups of %d a %s"
            .formatted(
                occupancy.wavesPerSimd(),
                target.maxWavesPerSimd(),
                groups(),
                use.workGroupSize(),
                unitName()));
    if (groups() == 0) {
      row(text, "", "a work-group of this size does not fit, so it cannot be launched");
    }
    if (!occupancy.limitedBy().isEmpty()) {
      row(
          text,
          "limited by",
          occupancy.limitedBy().stream().map(this::advice).collect(joining(", and ")));
    }
    return text.toString();
  }

  private static void row(StringBuilder text, String label, String value) {
    text.append("  %-11s %s\n".formatted(label, value));
  }

  private int groups() {
    boolean allowed =
        use.workGroupSize() <= target.maxWorkGroupSize() && use.ldsBytes() <= target.ldsBytes();
    return allowed ? occupancy.groupsPerComputeUnit() : 0;
  }

  private String unitName() {
    return use.wgpMode() ? "WGP" : "CU";
  }

  private long codeBytes() {
    return object.endOfCodeAt(kernel.entry()) - kernel.entry();
  }

  private int agprs() {
    return kernel.metadata().map(KernelMetadata::agprs).orElse(descriptor.agprs());
  }

  private String registers() {
    List<String> parts = new ArrayList<>();
    parts.add(use.vgprs() + " VGPRs");
    if (agprs() > 0) {
      parts.add(
          agprs() + (target.has(Feature.UNIFIED_REGISTER_FILE) ? " of them AGPRs" : " AGPRs"));
    }
    parts.add(use.sgprs() + " SGPRs");
    kernel
        .metadata()
        .filter(metadata -> metadata.spilledVgprs() > 0 || metadata.spilledSgprs() > 0)
        .ifPresent(metadata ->
            parts.add(
                "with %d VGPRs and %d SGPRs spilled"
                    .formatted(metadata.spilledVgprs(), metadata.spilledSgprs())));
    return String.join(", ", parts);
  }

  private String advice(Limit limit) {
    int saving = occupancy.savingToRaise(limit);
    return switch (limit) {
      case VGPRS -> "VGPRs (" + saving + " fewer would raise it)";
      case SGPRS -> "SGPRs (" + saving + " fewer would raise it)";
      case LDS -> "LDS (" + saving + " bytes fewer would raise it)";
      case WORK_GROUP_SIZE -> "the work-group size";
    };
  }

  Facts facts() {
    return new Facts()
        .with("name", kernel.name())
        .with("demangled_name", kernel.demangledName())
        .with("target", target.id())
        .with("code_object_version", object.version())
        .with("wave_size", use.waveSize())
        .with("wgp_mode", use.wgpMode())
        .with("entry", kernel.entry())
        .with("code_bytes", codeBytes())
        .with("kernarg_bytes", descriptor.kernargBytes())
        .with(
            "arguments",
            kernel.explicitArguments().orElse(List.of()).stream().map(KernelInfo::facts).toList())
        .with("vgprs", use.vgprs())
        .with("agprs", agprs())
        .with("sgprs", use.sgprs())
        .with("spilled_vgprs", kernel.metadata().map(KernelMetadata::spilledVgprs).orElse(0))
        .with("spilled_sgprs", kernel.metadata().map(KernelMetadata::spilledSgprs).orElse(0))
        .with("lds_bytes", use.ldsBytes())
        .with("scratch_bytes", descriptor.scratchBytes())
        .with("dynamic_stack", descriptor.usesDynamicStack())
        .with("work_group_size", use.workGroupSize())
        .with("waves_per_simd", occupancy.wavesPerSimd())
        .with("groups_per_compute_unit", groups())
        .with("limited_by", occupancy.limitedBy().stream().map(this::facts).toList());
  }

  private static Facts facts(Argument argument) {
    return new Facts()
        .with("name", argument.name())
        .with("type", argument.typeName())
        .with("kind", argument.valueKind())
        .with("offset", argument.offset())
        .with("size", argument.size());
  }

  private Facts facts(Limit limit) {
    return new Facts()
        .with("limit", limit.name().toLowerCase(Locale.ROOT))
        .with("saving_to_raise", occupancy.savingToRaise(limit));
  }
}
