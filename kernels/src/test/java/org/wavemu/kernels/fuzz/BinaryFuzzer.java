package org.wavemu.kernels.fuzz;

import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Occupancy;
import org.wavemu.kernels.assembly.Disassembler;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.CodeObjects;
import org.wavemu.kernels.object.Kernel;

/** Jazzer's target for code objects, bundles, host files and the line tables in them. */
public final class BinaryFuzzer {
  private BinaryFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    accepts(input);
  }

  static boolean accepts(byte[] input) {
    try {
      CodeObjects.readAll(input, "input", null).forEach(BinaryFuzzer::use);
      return true;
    } catch (InputException refused) {
      return false;
    }
  }

  static void use(CodeObject object) {
    for (Kernel kernel : object.kernels()) {
      object.kernel(kernel.demangledName());
      var occupancy =
          new Occupancy(object.target(), kernel.resourceUse(64, kernel.descriptor().ldsBytes()));
      occupancy.limitedBy().forEach(occupancy::savingToRaise);
    }
    object.imageAt(1L << 40);
    new Disassembler(object, object.target().defaultWaveSize(), null, _ -> {}).writeListing();
  }
}
