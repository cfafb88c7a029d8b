package org.wavemu.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wavemu.kernels.data.ArrayFiles;
import org.wavemu.testing.Llvm;
import org.wavemu.testing.Project;

class RunCommandTest {
  private static final Path SAXPY = Project.path("examples/saxpy.hsaco");

  @TempDir Path folder;

  private static Outcome saxpy(Object... args) {
    return Outcome.of(
        Stream.concat(Stream.of("run", SAXPY, "--global 4 --local 4"), Stream.of(args)).toArray());
  }

  private Path named(String start, String file) {
    return Path.of(start + folder.resolve(file));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2 f32x4:iota y=f32x4:1 4 | 1.0, 3.0, 5.0, 7.0",
        "-.5f F32x2x2:2,4,6,8 y=f32x4 0x3 | -1.0, -2.0, -3.0, 0.0",
        "f32:1e1 y+8 y=f32x4:iota i32:2 | 20.0, 31.0, 2.0, 3.0",
        "bytes:00000040 x={type='f32',values=[inf]} y=f32x1 {u32=1} | inf"
      })
  void takesEachFormOfArgument(String args, String result) {
    assertThat(saxpy(args).expecting(0).out()).contains("y = [" + result + "]\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "2 f32x4 f32x4 | it takes 4 arguments",
        "2 f32x4 f32x4 1.5 | 1.5 is not a whole number",
        "2 7 f32x4 4 | argument 2 is a pointer",
        "2 absent.npy f32x4 4 | absent.npy: no such file",
        "2 f33x4 f32x4 4 | no buffer is named 'f33x4'",
        "2 f32x4:1,2 f32x4 4 | does not hold 2 elements",
        "2 f32x4:one f32x4 4 | 'one' is not a number",
        "2 f32x9999999999 f32x4 4 | and the limit is",
        "2 f32x4 out=f32x4 4 --print otu | did you mean 'out'?",
        "2 f32x4 f32x4 4 --kernel sxpy | saxpy",
        "2 f32x4 f32x4 4 --kernal k | did you mean '--kernel'?",
        "2 f32x4 f32x4 4 --threads 0 | --threads takes"
      })
  void aMistakeGetsAMessageAndStatus2(String args, String message) {
    Outcome outcome = saxpy(args).expecting(2);

    assertThat(outcome.err()).contains(message).doesNotContain("Exception");
    assertThat(outcome.out()).isEmpty();
  }

  @Test
  void savesAndReadsNpyAndRawFiles() {
    saxpy(
            "3 x=f32x2x2:iota y=f32x4 4 --save",
            named("x=", "new/x.npy"),
            "--save",
            named("y=", "y.bin"))
        .expecting(0);

    assertThat(ArrayFiles.open(folder.resolve("new/x.npy"), null).shape()).containsExactly(2L, 2L);
    assertThat(saxpy("1", named("", "new/x.npy"), named("y=f32:", "y.bin"), "4 --print y").out())
        .isEqualTo("y = [0.0, 4.0, 8.0, 12.0]\n");
  }

  @Test
  void drawsMismatchesInRed() throws IOException {
    Outcome outcome =
        saxpy(
                "1 f32x4:0,1,nan,5 y=f32x2x2 4 --expect y=0,2,nan,5.1 --atol 0.5 --png",
                named("y=", "y.png"))
            .expecting(1);

    BufferedImage image = ImageIO.read(folder.resolve("y.png").toFile());
    assertThat(image.getRGB(0, 0, 2, 2, null, 0, 2))
        .containsExactly(0xff000000, 0xffff0000, 0xff0000ff, 0xffffffff);
    assertThat(outcome.err()).contains("y: 1 of 4 elements differ");
  }

  @Test
  void aFaultIsShownAtItsSourceLine() {
    Outcome outcome = saxpy("2 x=f32x3 f32x4 4").expecting(1);

    assertThat(outcome.err())
        .containsSubsequence(
            "saxpy.cl:3:",
            "out-of-bounds: ",
            "in kernel saxpy, group (0, 0, 0), wave 0, lane 3",
            "3 |   if (i < n) y[i] += a * x[i];",
            "^",
            "> 0x",
            "global_load_b32");
    assertThat(outcome.out()).isEmpty();
  }

  @Test
  void aNewCaseIsRecordedAndThenPasses() {
    Llvm.assumeCompiler();
    Path file = folder.resolve("first.case.toml");
    Outcome.of("new", Project.path("examples/saxpy.cl"), "-o", file).expecting(0);
    assertThat(Outcome.of("test", file).expecting(2).out())
        .contains("first.y.expected.npy: no such file");

    Outcome.of("record", file).expecting(0);

    Outcome.of("test", file, "--target gfx900").expecting(0);
    assertThat(folder.toFile().list()).containsOnly("first.case.toml", "first.y.expected.npy");
    assertThat(Outcome.of("new", SAXPY, "-o", file).expecting(2).err()).contains("exists already");
  }

  @Test
  void assemblyIsShownFromAnotherDirectory() {
    Path file =
        Path.of("")
            .toAbsolutePath()
            .relativize(Project.path("corpus/faults/trap-failed-assert.broken.case.toml"));

    assertThat(Outcome.of("run", file).expecting(0).err())
        .contains("/corpus/faults/trap-failed-assert.broken.s:")
        .containsPattern("\\d+ \\| +s_trap");
  }
}
