package org.wavemu.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.wavemu.testing.Project;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(location -> isProduct(location.asURI().toString()))
          .importPackages("org.wavemu");

  /** Whether a class file comes from one of the modules' main sources. */
  private static boolean isProduct(String location) {
    String source = location.replaceAll(".*/(org/wavemu/[^$.]*).*", "$1.java");
    return Stream.of("decoder", "memory", "kernels", "emulator", "cli")
        .anyMatch(module -> Files.exists(Project.path(module + "/src/main/java/" + source)));
  }

  @Test
  void modulesDependOneWay() {
    var modules = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String module : List.of("decoder", "memory", "kernels", "emulator", "cli")) {
      modules = modules.layer(module).definedBy("org.wavemu." + module + "..");
    }
    modules
        .whereLayer("decoder")
        .mayNotAccessAnyLayer()
        .whereLayer("memory")
        .mayNotAccessAnyLayer()
        .whereLayer("kernels")
        .mayOnlyAccessLayers("decoder", "memory")
        .whereLayer("emulator")
        .mayOnlyAccessLayers("decoder", "memory", "kernels")
        .check(PRODUCT);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("org.wavemu.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void everyPackageIsNullMarked() {
    assertThat(PRODUCT.stream().map(type -> type.getPackage()).distinct())
        .allMatch(each -> each.isAnnotatedWith(NullMarked.class), "is @NullMarked");
  }

  @Test
  void onlyTheCommandLinePrints() {
    noClasses()
        .that()
        .resideOutsideOfPackage("org.wavemu.cli..")
        .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
        .check(PRODUCT);
  }

  @Test
  void onlyTheCompilerDriverStartsProcesses() {
    noClasses()
        .that()
        .resideOutsideOfPackage("org.wavemu.kernels.compile")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(ProcessBuilder.class, Process.class)
        .check(PRODUCT);
  }
}
