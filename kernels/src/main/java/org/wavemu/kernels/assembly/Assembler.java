package org.wavemu.kernels.assembly;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.io.InputFiles;

/**
 * Assembles text in LLVM's syntax, from bare instructions to whole files as {@code clang -S} and
 * {@code llvm-objdump} print them. It has no macros. A mistake is an {@link InputException} that
 * gives the line, the column and the cause.
 *
 * {@snippet :
 * byte[] code = new Assembler(Target.named("gfx1100")).assemble("loop: s_branch loop").code();
 * }
 */
public final class Assembler {
  private static final int MOST_SOURCE_BYTES = 256 << 20;
  private static final Pattern TARGET =
      Pattern.compile("(?m)^[ \\t]*+\\.amdgcn_target[ \\t]+\"(.*?)\"");
  private static final Pattern WAVE64 =
      Pattern.compile("(?m)^[ \\t]*+\\.amdhsa_wavefront_size32[ \\t]+0\\b");

  private final Target target;
  private final int waveSize;

  /** An assembler for the wave size that a text's kernels ask for, or else the target's own. */
  public Assembler(Target target) {
    this.target = target;
    this.waveSize = 0;
  }

  public Assembler(Target target, int waveSize) {
    if (!target.waveSizes().contains(waveSize)) {
      throw new InputException(target.name() + " has no wave" + waveSize);
    }
    this.target = target;
    this.waveSize = waveSize;
  }

  /** The text of an assembly file. */
  public static String read(Path file) {
    return InputFiles.readText(file, MOST_SOURCE_BYTES);
  }

  /** The target that a text names in {@code .amdgcn_target}. */
  public static Optional<Target> targetOf(String text) {
    Matcher directive = TARGET.matcher(text);
    return directive.find() ? Optional.of(Target.named(directive.group(1))) : Optional.empty();
  }

  public Assembly assemble(String text) {
    return assemble(text, "<text>");
  }

  /** Assembles a text; {@code origin} names it in errors and in the line table. */
  public Assembly assemble(String text, String origin) {
    var unit = new Unit(target, waveSize == 0 ? waveSizeOf(text) : waveSize);
    new Statements(text, origin, unit).readAll();
    return new Assembly(unit, origin);
  }

  private int waveSizeOf(String text) {
    return WAVE64.matcher(text).find() ? target.waveSizes().getLast() : target.defaultWaveSize();
  }
}
