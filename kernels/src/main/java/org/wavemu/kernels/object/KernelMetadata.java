package org.wavemu.kernels.object;

import java.util.ArrayList;
import java.util.List;

/**
 * What the compiler noted about a kernel. Its register counts are exact, where the descriptor's are
 * rounded up.
 *
 * @param arguments explicit and hidden ones
 * @param requiredWorkGroupSize three sizes, or none if any will do
 * @param uniformWorkGroups whether the code assumes that no work-group is partial
 * @param sgprs with those that hold VCC and other special registers
 * @param vgprs in a unified register file, with the AGPRs
 */
public record KernelMetadata(
    List<Argument> arguments,
    int kernargBytes,
    int maxWorkGroupSize,
    List<Integer> requiredWorkGroupSize,
    boolean uniformWorkGroups,
    int sgprs,
    int vgprs,
    int agprs,
    int spilledSgprs,
    int spilledVgprs) {

  public List<Argument> explicitArguments() {
    List<Argument> explicit = new ArrayList<>();
    for (Argument argument : arguments) {
      if (!argument.isHidden()) {
        explicit.add(argument);
      }
    }
    return explicit;
  }
}
