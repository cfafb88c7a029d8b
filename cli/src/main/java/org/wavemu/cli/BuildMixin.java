package org.wavemu.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.run.Build;
import org.wavemu.emulator.run.Builds;
import org.wavemu.kernels.cases.Case;
import org.wavemu.kernels.compile.BuildOptions;
import org.wavemu.kernels.compile.Compiler;
import org.wavemu.kernels.compile.Language;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.CodeObjects;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that say how a source file is compiled, and which entry of a bundle is used. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class BuildMixin {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--target",
      split = ",",
      paramLabel = "T",
      description = "The target to compile for. Default: the case's, else gfx1100.")
  private List<String> targets = new ArrayList<>();

  @Option(
      names = "--wave",
      split = ",",
      paramLabel = "32|64",
      description = "The wave size to compile for. Default: the target's own.")
  private List<Integer> waveSizes = new ArrayList<>();

  @Option(names = "-O", paramLabel = "0..3", description = "Optimisation level. Default: 2.")
  private int optimization = 2;

  @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Defines a macro.")
  private List<String> macros = new ArrayList<>();

  @Option(names = "-I", paramLabel = "DIR", description = "Adds a directory of headers.")
  private List<Path> includes = new ArrayList<>();

  @Option(
      names = "--flag",
      paramLabel = "FLAG",
      description = "Passes a flag on to clang, as in --flag=-ffast-math.")
  private List<String> flags = new ArrayList<>();

  @Option(
      names = "--compiler",
      paramLabel = "CLANG",
      description = "The clang to use. Default: $WAVEMU_CLANG, else the installed one.")
  private @Nullable String clang;

  /** The code object in a file, or compiled from it; of several, the one with this kernel. */
  CodeObject load(Path file, @Nullable String kernel) {
    return Language.of(file).isPresent()
        ? compiler().build(file, options())
        : CodeObjects.read(file, target(), kernel);
  }

  /** The same, but all of a library's code objects for a target if no kernel is named. */
  List<CodeObject> loadAll(Path file, @Nullable Target target, @Nullable String kernel) {
    if (Language.of(file).isPresent()) {
      return List.of(load(file, kernel));
    }
    return kernel == null
        ? CodeObjects.readAll(file, target)
        : List.of(CodeObjects.read(file, target, kernel));
  }

  /** The wave size that was asked for, or else the target's own. */
  int waveSize(Target target) {
    return waveSizes.isEmpty() ? target.defaultWaveSize() : waveSizes.getFirst();
  }

  /** The one target that was asked for, if any. */
  @Nullable Target target() {
    if (targets.size() > 1 || waveSizes.size() > 1) {
      throw new InputException("this command takes one target and one wave size");
    }
    return targets.isEmpty() ? null : targets().getFirst();
  }

  BuildOptions options() {
    Target target = target();
    if (target == null) {
      target = Target.named(BuildOptions.DEFAULT_TARGET);
    }
    return new BuildOptions(target, waveSize(target), optimization(), flags(), Path.of(""));
  }

  /** The same, but OpenCL is asked for the names of its arguments. */
  CodeObject loadWithArgumentNames(Path file, @Nullable String kernel) {
    if (!Language.of(file).equals(Optional.of(Language.OPENCL))) {
      return load(file, kernel);
    }
    List<String> more = flags();
    more.add("-cl-kernel-arg-info");
    return compiler().build(file, options().withFlags(more, Path.of("")));
  }

  Builds builds() {
    return builds(spec.commandLine().getErr());
  }

  Builds builds(PrintWriter warnings) {
    if (!Set.of(32, 64).containsAll(waveSizes)) {
      throw new InputException("--wave takes 32 or 64");
    }
    return new Builds(
        compiler(warnings),
        targets(),
        waveSizes.stream().distinct().toList(),
        optimization(),
        flags());
  }

  /** The program of a case, for a command that runs just one build of it. */
  Build of(Case given) {
    target();
    Builds builds = builds();
    return builds.build(given, builds.first(given));
  }

  Compiler compiler() {
    return compiler(spec.commandLine().getErr());
  }

  private Compiler compiler(PrintWriter warnings) {
    return Compiler.of(clang, text -> warnings.println(Terminal.plain(text)));
  }

  private List<Target> targets() {
    return targets.stream().map(Target::named).distinct().toList();
  }

  private int optimization() {
    if (optimization < 0 || optimization > 3) {
      throw new InputException("the optimisation levels are -O0 to -O3");
    }
    return optimization;
  }

  List<String> flags() {
    List<String> all = new ArrayList<>();
    macros.forEach(macro -> all.add("-D" + macro));
    includes.forEach(directory -> all.add("-I" + directory.toAbsolutePath()));
    all.addAll(flags);
    return all;
  }
}
