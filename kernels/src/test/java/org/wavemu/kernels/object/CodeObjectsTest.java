package org.wavemu.kernels.object;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.DeflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.elf.ByteWriter;
import org.wavemu.testing.Llvm;

class CodeObjectsTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {"--offload-device-only", "--offload-device-only --offload-compress", "-c"})
  void choosesAnEntryByTarget(String form) {
    Path file =
        Samples.build(
            directory.resolve("k"),
            form + " --offload-arch=gfx90a:xnack-,gfx90a:xnack+,gfx11-generic,gfx1100");

    assertThat(chosen(file, "gfx90a:xnack+")).isEqualTo("gfx90a:xnack+");
    assertThat(chosen(file, "gfx90a:xnack-")).isEqualTo("gfx90a:xnack-");
    assertThat(chosen(file, "gfx1100")).isEqualTo("gfx1100");
    assertThat(chosen(file, "gfx1151")).isEqualTo("gfx11-generic");
    assertThat(CodeObjects.targetsIn(file)).hasSize(4);
    assertThatThrownBy(() -> chosen(file, "gfx900"))
        .hasMessageContainingAll("no code for gfx900", "gfx1100");
    assertThatThrownBy(() -> CodeObjects.read(file, null)).hasMessageContaining("choose a target");
  }

  private static String chosen(Path file, String target) {
    return CodeObjects.read(file, Target.named(target)).target().id();
  }

  @Test
  void findsAKernelAmongTheSourceFilesOfALibrary() {
    String flags = "-c -fPIC --offload-arch=gfx1100 ";
    Path first = Samples.build(directory.resolve("a.o"), flags + "--offload-compress");
    Path second = Samples.build(directory.resolve("b.o"), flags + "-Dclear=wipe");
    Path library = directory.resolve("lib.so");
    Llvm.run("ld.lld", "-shared", "--allow-multiple-definition", first, second, "-o", library);

    assertThat(CodeObjects.readAll(library, null)).hasSize(2);
    assertThat(CodeObjects.read(library, null, "wipe").kernel("wipe").name())
        .isEqualTo("_Z4wipePcs");
    assertThat(CodeObjects.read(library, null, "clear").kernel("clear").name())
        .isEqualTo("_Z5clearPcs");
  }

  @Test
  void readsTheOlderHeaderWithZlib() throws IOException {
    Path plain =
        Samples.build(directory.resolve("k"), "--offload-device-only --offload-arch=gfx900");
    byte[] packed;
    try (var in = new DeflaterInputStream(Files.newInputStream(plain))) {
      packed = in.readAllBytes();
    }
    ByteWriter bundle = compressedHeader(2).i32(24 + packed.length).i32((int) Files.size(plain));

    assertThat(
            CodeObjects.readAll(bundle.i64(0).bytes(packed).toArray(), "k", null)
                .getFirst()
                .kernels())
        .hasSize(3);
  }

  @Test
  void refusesABundleThatClaimsToBeHuge() {
    byte[] bundle = compressedHeader(3).i64(40).i64(1L << 40).zeros(16).toArray();

    assertThatThrownBy(() -> CodeObjects.readAll(bundle, "bomb", null))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("bomb", "1099511627776 bytes", "limit");
  }

  private static ByteWriter compressedHeader(int version) {
    return new ByteWriter().bytes("CCOB".getBytes(US_ASCII)).u16(version).u16(0);
  }

  @Test
  void refusesAFilePastTheLimit() throws IOException {
    Path file = directory.resolve("sparse");
    try (var sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(1L << 31);
    }

    assertThatThrownBy(() -> CodeObjects.read(file, null)).hasMessageContaining("limit of 2 GiB");
  }

  @Test
  void saysWhatAFileIsNot() {
    assertThatThrownBy(() -> CodeObjects.read(Samples.SOURCE, null))
        .hasMessageContaining("not a code object");
    Path host = Path.of(Llvm.tool("llvm-mc"));
    assertThatThrownBy(() -> CodeObjects.read(host, null)).hasMessageContaining("no GPU code");
  }
}
