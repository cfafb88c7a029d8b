package org.wavemu.junit;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.run.Builds;
import org.wavemu.emulator.run.Judge;
import org.wavemu.emulator.run.LoadedCase;
import org.wavemu.emulator.run.Variant;
import org.wavemu.emulator.run.Verdict;
import org.wavemu.kernels.cases.Case;
import org.wavemu.kernels.compile.Compiler;

/** Turns case files into dynamic tests, for a {@code @TestFactory} method to return. */
public final class CaseTests {
  private CaseTests() {}

  /** A test for each case at or under a path, on each of these targets, or else on its own. */
  public static Stream<DynamicTest> in(Path path, String... targets) {
    List<Target> chosen = Stream.of(targets).map(Target::named).toList();
    return in(
        path,
        new Builds(Compiler.installed(), chosen, List.of(), 2, List.of()),
        Options.defaults());
  }

  /** The same, with a choice of compiler, wave sizes, optimisation and checks. */
  public static Stream<DynamicTest> in(Path path, Builds builds, Options options) {
    return Case.find(List.of(path)).stream().flatMap(file -> testsOf(file, builds, options));
  }

  private static Stream<DynamicTest> testsOf(Path file, Builds builds, Options options) {
    try {
      Case spec = Case.read(file);
      return builds.variants(spec).stream()
          .map(variant ->
              DynamicTest.dynamicTest(
                  file + " " + variant, file.toUri(), () -> run(spec, variant, builds, options)));
    } catch (InputException e) {
      // One unreadable case fails alone, rather than ending the factory.
      return Stream.of(
          DynamicTest.dynamicTest(file.toString(), file.toUri(), () -> fail(e.getMessage(), e)));
    }
  }

  private static void run(Case spec, Variant variant, Builds builds, Options options) {
    if (variant.objection() != null) {
      abort(variant.objection());
    }
    Verdict verdict = Judge.run(new LoadedCase(spec, builds.build(spec, variant), options));
    if (verdict.status() != Verdict.Status.PASS) {
      fail(verdict.summary() + "\n" + verdict.explanation());
    }
  }
}
