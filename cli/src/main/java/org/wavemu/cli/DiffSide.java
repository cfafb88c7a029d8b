package org.wavemu.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.run.Build;
import org.wavemu.emulator.run.Builds;
import org.wavemu.kernels.cases.Case;
import org.wavemu.kernels.compile.Compiler;
import org.wavemu.kernels.compile.Language;
import org.wavemu.kernels.object.CodeObjects;

/**
 * One side of {@code wavemu diff}: {@code FILE}, {@code FILE@SETTINGS} or {@code @SETTINGS}.
 *
 * @param file null for the file that both sides share
 */
record DiffSide(@Nullable Path file, List<String> settings) {
  static DiffSide parse(String word) {
    int at = word.indexOf('@', word.startsWith("@") ? 0 : lastExistingPrefix(word));
    if (at < 0) {
      return new DiffSide(Path.of(word), List.of());
    }
    return new DiffSide(
        at == 0 ? null : Path.of(word.substring(0, at)),
        Stream.of(word.substring(at + 1).split(",", -1))
            .filter(setting -> !setting.isEmpty())
            .toList());
  }

  /** Where the name of an existing file ends, since a path may itself hold an @. */
  private static int lastExistingPrefix(String word) {
    int end = word.length();
    while (end > 0 && !Files.exists(Path.of(word.substring(0, end)))) {
      end = Math.max(0, word.lastIndexOf('@', end - 1));
    }
    return end;
  }

  /**
   * This side's program for a case. With no file of its own it is {@code source}, or the case's.
   */
  Build build(Builds builds, Case given, @Nullable Path source) {
    Path program = file != null ? file : source;
    Case own =
        program == null
            ? given
            : LaunchMixin.isCaseFile(program) ? Case.read(program) : given.withSource(program);
    if (!settings.isEmpty()
        && Language.of(own.source()).isEmpty()
        && CodeObjects.targetsIn(own.source()).size() == 1) {
      throw new InputException(own.source() + " is compiled already, so no setting can change it");
    }
    return builds.build(own, builds.first(own));
  }

  /** The builds that both sides share, changed by this side's settings. */
  Builds apply(Builds common) {
    Compiler compiler = common.compiler();
    List<Target> targets = common.targets();
    List<Integer> waveSizes = common.waveSizes();
    int optimization = common.optimization();
    List<String> flags = new ArrayList<>(common.flags());
    for (String setting : settings) {
      switch (setting) {
        case "wave32", "wave64" ->
            waveSizes = List.of(Integer.valueOf(setting.substring("wave".length())));
        case "O0", "O1", "O2", "O3" -> optimization = setting.charAt(1) - '0';
        case String _ when setting.startsWith("clang=") ->
            compiler = Compiler.of(setting.substring("clang=".length()), _ -> {});
        case String _ when setting.startsWith("-") -> flags.add(setting);
        default -> targets = List.of(Target.named(setting));
      }
    }
    return new Builds(compiler, targets, waveSizes, optimization, flags);
  }
}
