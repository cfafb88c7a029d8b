package org.wavemu.kernels.object;

import java.util.List;
import java.util.Optional;
import org.wavemu.decoder.target.RegisterFile;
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
    return new ResourceUse(
        waveSize(),
        descriptor.wgpMode(),
        workGroupSize,
        metadata.map(KernelMetadata::sgprs).orElse(descriptor.sgprs()),
        vgprs(),
        ldsBytes);
  }

  /** A kernel can be given more registers than it uses, to hold its occupancy down. */
  private int vgprs() {
    int used = metadata.map(KernelMetadata::vgprs).orElse(0);
    int granule = RegisterFile.vector(descriptor.target(), waveSize()).encodingGranule();
    int given = descriptor.vectorRegisters();
    return metadata.isPresent() && used <= given && Math.max(1, used) > given - granule
        ? used
        : given;
  }

  public int waveSize() {
    return descriptor.waveSize();
  }
}
