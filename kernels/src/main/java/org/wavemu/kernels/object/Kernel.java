package org.wavemu.kernels.object;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.wavemu.decoder.target.Occupancy;
import org.wavemu.decoder.target.ResourceUse;

/**
 * A kernel of a code object. Its addresses are offsets into the loaded image.
 *
 * @param name the symbol's name, which for HIP is mangled
 * @param entry the address of its first instruction
 * @param metadata absent from most hand-written kernels
 */
public record Kernel(
    String name,
    long entry,
    long descriptorAddress,
    KernelDescriptor descriptor,
    Optional<KernelMetadata> metadata) {

  /** The name as C++ source spells it, with the types of its parameters. */
  public String demangledName() {
    return Demangler.demangle(name).signature();
  }

  /** The arguments that a caller passes, if the metadata tells them. */
  public Optional<List<Argument>> explicitArguments() {
    return metadata.map(KernelMetadata::explicitArguments);
  }

  /**
   * What work-groups of a size take from a compute unit. Without metadata, the register counts are
   * the descriptor's rounded ones.
   *
   * @param ldsBytes all the LDS of a work-group, fixed and dynamic
   */
  public ResourceUse resourceUse(int workGroupSize, int ldsBytes) {
    int sgprs = metadata.map(KernelMetadata::sgprs).orElse(descriptor.sgprs());
    IntFunction<ResourceUse> withVgprs =
        vgprs ->
            new ResourceUse(
                waveSize(), descriptor.wgpMode(), workGroupSize, sgprs, vgprs, ldsBytes);
    ResourceUse given = withVgprs.apply(descriptor.vectorRegisters());
    ResourceUse used = metadata.map(KernelMetadata::vgprs).map(withVgprs::apply).orElse(given);
    // A compiler may give a kernel more VGPRs than it uses, to hold its occupancy down.
    return wavesPerSimd(given) < wavesPerSimd(used) ? given : used;
  }

  private int wavesPerSimd(ResourceUse use) {
    return new Occupancy(descriptor.target(), use).wavesPerSimd();
  }

  public int waveSize() {
    return descriptor.waveSize();
  }
}
