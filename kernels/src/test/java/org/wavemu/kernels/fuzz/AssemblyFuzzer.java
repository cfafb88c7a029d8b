package org.wavemu.kernels.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.assembly.Assembler;

/** Jazzer's target for assembly files. */
public final class AssemblyFuzzer {
  private AssemblyFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    accepts(input);
  }

  static boolean accepts(byte[] input) {
    String text = new String(input, UTF_8);
    try {
      Target target = Assembler.targetOf(text).orElse(Target.named("gfx900"));
      new Assembler(target).assemble(text).toCodeObject().kernels();
      return true;
    } catch (InputException refused) {
      return false;
    }
  }
}
