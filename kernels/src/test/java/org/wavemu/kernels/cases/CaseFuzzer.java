package org.wavemu.kernels.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import org.wavemu.decoder.InputException;
import org.wavemu.kernels.data.Elements;

/** Jazzer's target for case files. */
public final class CaseFuzzer {
  private CaseFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    accepts(input);
  }

  public static boolean accepts(byte[] input) {
    try {
      Case read = Case.parse(new String(input, UTF_8), Path.of("nowhere"));
      read.launches().forEach(CaseLaunch::grid);
      for (Buffer buffer : read.buffers().values()) {
        if (buffer instanceof Buffer.Data(Elements data) && data.count() > 0) {
          data.type().format(data.bits(data.count() - 1));
        }
      }
      return true;
    } catch (InputException refused) {
      return false;
    }
  }
}
