package org.wavemu.emulator.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.cases.Case;
import org.wavemu.kernels.cases.Validity;
import org.wavemu.kernels.compile.BuildOptions;
import org.wavemu.kernels.compile.Compiler;
import org.wavemu.kernels.compile.Language;
import org.wavemu.kernels.object.CodeObjects;

/**
 * Which builds of a case are wanted.
 *
 * @param targets none for each of the case's own, or else gfx1100
 * @param waveSizes none for each target's own
 * @param flags for the compiler, after the case's
 */
public record Builds(
    Compiler compiler,
    List<Target> targets,
    List<Integer> waveSizes,
    int optimization,
    List<String> flags) {

  /** What a case asks for by itself, at -O2 with the installed compiler. */
  public static Builds standard() {
    return new Builds(Compiler.installed(), List.of(), List.of(), 2, List.of());
  }

  /** Every variant that is asked for, with those that the case or a target rules out. */
  public List<Variant> variants(Case spec) {
    return Language.of(spec.source()).isPresent()
        ? variants(spec.validity())
        : prebuiltVariants(spec);
  }

  /** The same for a source file. */
  public List<Variant> variants(Validity validity) {
    List<Variant> variants = new ArrayList<>();
    for (Target target :
        wantedTargets(validity, List.of(Target.named(BuildOptions.DEFAULT_TARGET)))) {
      for (int size : waveSizes.isEmpty() ? List.of(target.defaultWaveSize()) : waveSizes) {
        variants.add(new Variant(target, size, validity.objection(target, size).orElse(null)));
      }
    }
    return variants;
  }

  private List<Target> wantedTargets(Validity validity, List<Target> otherwise) {
    return !targets.isEmpty()
        ? targets
        : !validity.targets().isEmpty() ? validity.targets() : otherwise;
  }

  /** A code object runs on its own target. The targets asked for only choose within a bundle. */
  private List<Variant> prebuiltVariants(Case spec) {
    List<Target> built = CodeObjects.targetsIn(spec.source());
    List<Variant> variants = new ArrayList<>();
    for (Target target : built.size() == 1 ? built : wantedTargets(spec.validity(), built)) {
      if (built.stream().noneMatch(target::canRun)) {
        variants.add(
            new Variant(target, target.defaultWaveSize(), "the bundle has no code for " + target));
        continue;
      }
      int size = read(spec, target).kernel(spec.launches().getFirst()).waveSize();
      String objection =
          waveSizes.isEmpty() || waveSizes.contains(size)
              ? spec.validity().objection(target, size).orElse(null)
              : "the code object is built for wave" + size;
      variants.add(new Variant(target, size, objection));
    }
    if (variants.isEmpty()) {
      throw new InputException(spec.source() + ": it has no code for a known target");
    }
    return variants;
  }

  /** The first variant that can run, for a command that runs one. */
  public Variant first(Case spec) {
    List<Variant> variants = variants(spec);
    return variants.stream()
        .filter(variant -> variant.objection() == null)
        .findFirst()
        .orElseThrow(() -> new InputException(String.valueOf(variants.getFirst().objection())));
  }

  /** Compiles a case's source, or reads its code object. */
  public Build build(Case spec, Variant variant) {
    if (Language.of(spec.source()).isEmpty()) {
      return read(spec, variant.target());
    }
    List<String> all = new ArrayList<>(spec.flags());
    all.addAll(flags);
    var options =
        new BuildOptions(variant.target(), variant.waveSize(), optimization, all, spec.directory());
    return new Build(compiler.build(spec.source(), options), spec.directory());
  }

  private static Build read(Case spec, Target target) {
    String kernel = spec.launches().getFirst().kernel();
    return new Build(
        CodeObjects.read(spec.source(), target, kernel),
        Objects.requireNonNullElse(spec.source().getParent(), Path.of("")));
  }
}
