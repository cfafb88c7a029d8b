package org.wavemu.kernels.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wavemu.decoder.InputException;
import org.wavemu.testing.Project;

class ArrayFilesTest {
  @TempDir Path folder;

  private static Path savedByNumPy(String name) {
    return Project.path("kernels/src/test/resources/npy/" + name + ".npy");
  }

  private static double[] values(Elements elements) {
    return LongStream.range(0, elements.count())
        .mapToDouble(i -> elements.type().toDouble(elements.bits(i)))
        .toArray();
  }

  @ParameterizedTest
  @CsvSource({
    "version1,F32",
    "version2,I16",
    "version3,U64",
    "half,F16",
    "big-endian,F64",
    "fortran,I32"
  })
  void everyLayoutGivesTheSameElements(String name, ElementType type) {
    Elements elements = ArrayFiles.open(savedByNumPy(name), null);

    assertThat(elements.type()).isEqualTo(type);
    assertThat(elements.shape()).containsExactly(2L, 3L, 4L);
    assertThat(values(elements)).containsExactly(IntStream.range(0, 24).asDoubleStream().toArray());
  }

  @Test
  void readsBooleansScalarsAndEmptyArrays() {
    assertThat(values(ArrayFiles.open(savedByNumPy("booleans"), null))).containsExactly(1, 0, 1);
    assertThat(values(ArrayFiles.open(savedByNumPy("scalar"), null))).containsExactly(2.5);
    assertThat(ArrayFiles.open(savedByNumPy("empty"), null).toBytes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"version1", "half", "scalar", "empty"})
  void writesWhatNumPyWrites(String name) {
    Path copy = folder.resolve("copy.npy");

    ArrayFiles.write(copy, ArrayFiles.open(savedByNumPy(name), null));

    assertThat(copy).hasSameBinaryContentAs(savedByNumPy(name));
  }

  @ParameterizedTest
  @EnumSource
  void everyTypeSurvivesBothFormats(ElementType type) {
    Elements elements = Elements.random(type, 100_001, 7);
    for (String name : List.of("a.npy", "a.bin")) {
      ArrayFiles.write(folder.resolve(name), elements);

      assertThat(ArrayFiles.open(folder.resolve(name), type).toBytes())
          .isEqualTo(elements.toBytes());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "complex,,is not an integer",
    "records,,records and objects are not read",
    "version1,I32,'holds f32, not i32'",
    "fortran,F32,'holds i32, not f32'",
    "booleans,BF16,'holds u8, not bf16'"
  })
  void refusesOtherTypes(String name, ElementType wanted, String message) {
    assertThatThrownBy(() -> ArrayFiles.open(savedByNumPy(name), wanted))
        .hasMessageContainingAll(name + ".npy: ", message);
  }

  @Test
  void refusesAFileCutAnywhere() throws IOException {
    byte[] whole = Files.readAllBytes(savedByNumPy("version2"));
    for (int length = 0; length < whole.length; length++) {
      Path cut = Files.write(folder.resolve("cut.npy"), Arrays.copyOf(whole, length));

      assertThatThrownBy(() -> ArrayFiles.open(cut, null)).isInstanceOf(InputException.class);
    }
  }
}
