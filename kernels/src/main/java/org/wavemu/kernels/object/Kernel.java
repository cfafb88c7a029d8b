package org.wavemu.kernels.object;

import java.util.List;
import java.util.Optional;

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

  public int waveSize() {
    return descriptor.waveSize();
  }
}
