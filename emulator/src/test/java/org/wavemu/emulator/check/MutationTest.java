package org.wavemu.emulator.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.run.Builds;
import org.wavemu.emulator.run.Variant;
import org.wavemu.kernels.cases.Case;
import org.wavemu.kernels.compile.Compiler;
import org.wavemu.testing.Llvm;
import org.wavemu.testing.Project;

/**
 * Removes or weakens one executed wait, {@code s_nop} or barrier at a time in the corpus's compiled
 * kernels. {@code -Dwavemu.mutation.builds=N} draws N builds for each target.
 */
class MutationTest {
  private static final int BUILDS = Integer.getInteger("wavemu.mutation.builds", 1);
  private static final int MUTANTS_OF_A_KIND = 3;
  private static final List<String> TARGETS =
      List.of(
          "gfx600", "gfx700", "gfx803", "gfx900", "gfx908", "gfx90a", "gfx942", "gfx950", "gfx1010",
          "gfx1030", "gfx1100", "gfx1151", "gfx1201", "gfx1250");

  private final Random random = new Random(Long.getLong("wavemu.mutation.seed", 5));
  private final Map<Mutant.Kind, Map<Survival, Integer>> counts = new EnumMap<>(Mutant.Kind.class);

  @Test
  void nearlyAllMutantsThatBreakARuleAreCaught() throws IOException {
    Llvm.assumeCompiler();
    List<Case> cases =
        Case.find(
                Stream.of("opencl", "hip", "triton")
                    .map(corpus -> Project.path("corpus/" + corpus))
                    .toList())
            .stream()
            .map(Case::read)
            .toList();
    for (int round = 0; round < BUILDS; round++) {
      for (String target : TARGETS) {
        mutate(draw(cases, Target.named(target)));
      }
    }

    counts.forEach((kind, fates) -> System.out.println(kind + " " + fates));
    int caught = total(Survival.CAUGHT);
    assertThat(caught).isGreaterThan(TARGETS.size());
    assertThat((double) caught / (caught + total(Survival.MISSED))).isGreaterThanOrEqualTo(0.95);
  }

  /** A case that is valid on a target, in one of its wave sizes, and one time in four at -O0. */
  private Subject draw(List<Case> cases, Target target) throws IOException {
    while (true) {
      Case spec = cases.get(random.nextInt(cases.size()));
      int lanes = target.waveSizes().get(random.nextInt(target.waveSizes().size()));
      int optimization = random.nextInt(4) == 0 ? 0 : 2;
      var builds =
          new Builds(
              Compiler.installed(), List.of(target), List.of(lanes), optimization, List.of());
      Variant variant = builds.variants(spec).getFirst();
      if (variant.objection() == null && variant.target().name().equals(target.name())) {
        return new Subject(spec, variant, optimization);
      }
    }
  }

  private void mutate(Subject subject) {
    var mutants = new ArrayList<>(subject.mutants());
    Collections.shuffle(mutants, random);
    for (Mutant.Kind kind : Mutant.Kind.values()) {
      for (Mutant mutant :
          mutants.stream().filter(one -> one.kind() == kind).limit(MUTANTS_OF_A_KIND).toList()) {
        Survival fate = subject.fate(mutant);
        counts
            .computeIfAbsent(kind, _ -> new EnumMap<>(Survival.class))
            .merge(fate, 1, Integer::sum);
        if (fate == Survival.MISSED || (fate != Survival.CAUGHT && BUILDS > 1)) {
          System.out.println(fate + " " + subject.describe(mutant));
        }
      }
    }
  }

  private int total(Survival fate) {
    return counts.values().stream().mapToInt(fates -> fates.getOrDefault(fate, 0)).sum();
  }
}
