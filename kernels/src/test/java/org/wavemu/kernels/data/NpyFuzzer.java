package org.wavemu.kernels.data;

import org.wavemu.decoder.InputException;

/** Jazzer's target for {@code .npy} files. */
public final class NpyFuzzer {
  private NpyFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    accepts(input);
  }

  public static boolean accepts(byte[] input) {
    try {
      Elements elements =
          ArrayFiles.npy(Elements.of(ElementType.U8, input).source(), input.length, null);
      return Mismatch.between(elements, elements, Tolerance.EXACT).isEmpty();
    } catch (InputException refused) {
      return false;
    }
  }
}
