package org.wavemu.kernels.assembly;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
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
  private static final Pattern WAVE32_FLAG =
      Pattern.compile("(?m)^[ \\t]*+\\.amdhsa_wavefront_size32[ \\t]+([01])\\b");

  private static final Pattern MACRO =
      Pattern.compile("(?mi)^[ \\t]*+\\.((alt)?macro|rept?|irpc?|if\\w*|include|incbin)\\b");

  private final Target target;
  private final int waveSize;

  public Assembler(Target target) {
    this(target, target.defaultWaveSize());
  }

  /** The wave size counts unless the kernels of a text agree on one in their descriptors. */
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

  /** Whether a text has macros, conditions or includes, which only clang assembles. */
  public static boolean usesMacros(String text) {
    return MACRO.matcher(text).find();
  }

  public Assembly assemble(String text) {
    return assemble(text, "<text>");
  }

  /** Assembles a text; {@code origin} names it in errors and in the line table. */
  public Assembly assemble(String text, String origin) {
    Set<Integer> paddedBranches = new HashSet<>();
    while (true) {
      int known = paddedBranches.size();
      var unit = new Unit(target, waveSizeOf(text), paddedBranches);
      new Statements(text, origin, unit).readAll();
      if (paddedBranches.size() == known) {
        return new Assembly(unit, origin);
      }
    }
  }

  private int waveSizeOf(String text) {
    Set<Integer> stated = new HashSet<>();
    for (Matcher flag = WAVE32_FLAG.matcher(text); flag.find(); ) {
      stated.add(flag.group(1).equals("1") ? 32 : 64);
    }
    stated.retainAll(target.waveSizes());
    return stated.size() == 1 ? stated.iterator().next() : waveSize;
  }
}
