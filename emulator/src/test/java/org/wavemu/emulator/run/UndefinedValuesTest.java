package org.wavemu.emulator.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wavemu.emulator.Options;
import org.wavemu.kernels.cases.Case;
import org.wavemu.testing.Llvm;
import org.wavemu.testing.Project;

/** What the case runner makes of undefined values: where they do harm, and where they were born. */
class UndefinedValuesTest {
  private static final String KERNELS =
      """
      kernel void first_three(global int *to) { if (get_global_id(0) < 3) to[get_global_id(0)] = 7; }
      kernel void copy(global const int *from, global int *to) { to[get_global_id(0)] = from[get_global_id(0)]; }
      kernel void copy_again(global const int *from, global int *to) { to[get_global_id(0)] = ~from[get_global_id(0)]; }
      kernel void print_third(global const int *from) { if (get_global_id(0) == 0) printf("%d\\n", from[2]); }
      kernel void print_fourth(global const int *from) { if (get_global_id(0) == 0) printf("%d\\n", from[3]); }
      """;

  @TempDir Path directory;

  @Test
  void aStoredValueIsTracedToItsRegister() {
    Verdict verdict =
        run(
            Project.path("corpus/faults/uninit-copy-before-exec-restore.broken.case.toml"),
            Options.defaults());

    assertThat(verdict.faults().getFirst().text())
        .contains(
            ".s:18:3: uninitialized",
            "element 32 of dst",
            "lanes 32-63",
            ".s:17:3: note: a0 is read here");
  }

  @Test
  void anAddressIsTracedToItsRegister() {
    Verdict verdict =
        run(
            Project.path("corpus/faults/uninit-group-id-not-enabled.broken.case.toml"),
            Options.defaults());

    assertThat(verdict.faults().getFirst().text())
        .contains(".s:14:3: uninitialized", ".s:10:3: note: s3 is read here");
  }

  @Test
  void anElementThatIsNeverWrittenCannotBeCompared() throws IOException {
    Path file = write("a = { values = [7, 7, 7, 0] }");

    assertThat(run(file, Options.defaults()).explanation())
        .contains("nothing ever wrote element 3 of a");
    assertThat(run(file, Options.defaults().withChecks(Options.Checks.BASIC)).summary())
        .isEqualTo("mismatch");
  }

  @Test
  void aValueStaysUndefinedAcrossLaunches() throws IOException {
    Path file =
        write(
            "c = { values = [-8, -8, -8, 0] }",
            launch("copy", "a", "b"),
            launch("copy_again", "b", "c"));

    assertThat(run(file, Options.defaults()).explanation())
        .contains("k.cl:3:", "ends in element 3 of c", "k.cl:2:", "bytes of a that nothing wrote");
  }

  @Test
  void onlyWhatIsPrintedMustBeDefined() throws IOException {
    assertThat(
            run(write("stdout = \"7\\n\"", launch("print_third", "a")), Options.defaults())
                .status())
        .isEqualTo(Verdict.Status.PASS);
    assertThat(run(write("", launch("print_fourth", "a")), Options.defaults()).explanation())
        .contains("ends in what printf prints", "bytes of a that nothing wrote");
  }

  /** A case whose first launch writes three of the four elements of an undefined buffer. */
  private Path write(String expectation, String... laterLaunches) throws IOException {
    Llvm.assumeCompiler();
    Files.writeString(directory.resolve("k.cl"), KERNELS);
    String launches = launch("first_three", "a") + String.join("", laterLaunches);
    String text =
        """
        source = "k.cl"
        [buffers]
        a = { type = "i32", count = 4, fill = "undefined" }
        b = { type = "i32", count = 4 }
        c = { type = "i32", count = 4 }
        %s
        [expect]
        %s
        """
            .formatted(launches, expectation);
    return Files.writeString(directory.resolve("k.case.toml"), text);
  }

  private static String launch(String kernel, String... buffers) {
    return "[[launch]]\nkernel = '%s'\nglobal = [4]\nlocal = [4]\nargs = ['%s']\n"
        .formatted(kernel, String.join("', '", buffers));
  }

  private static Verdict run(Path file, Options options) {
    Case spec = Case.read(file);
    Builds builds = Builds.standard();
    return Judge.run(new LoadedCase(spec, builds.build(spec, builds.first(spec)), options));
  }
}
