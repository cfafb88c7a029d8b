package org.wavemu.kernels.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.io.OutputFiles;
import org.wavemu.testing.Llvm;

class CompilerTest {
  private static final BuildOptions GFX900 = BuildOptions.of(Target.named("gfx900"));

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  private Path write(String name, String text) {
    OutputFiles.write(folder.resolve(name), text);
    return folder.resolve(name);
  }

  private Path script(String name, String body) throws IOException {
    return Files.setPosixFilePermissions(
        write(name, "#!/bin/sh\n" + body), PosixFilePermissions.fromString("rwx------"));
  }

  /** A clang that notes each of its runs. */
  private Path countedClang(String comment) throws IOException {
    Llvm.assumeCompiler();
    return script(
        "clang",
        "# %s\necho >> '%s/runs'\nexec %s \"$@\"\n".formatted(comment, folder, Llvm.tool("clang")));
  }

  private long runs() {
    return folder.resolve("runs").toFile().length();
  }

  private byte[] compile(Path clang, Path source) {
    return new Compiler(Map.of("WAVEMU_CACHE", folder + "/cache"), clang.toString(), warnings::add)
        .compile(source, GFX900.withFlags(List.of(), source.getParent()));
  }

  @Test
  void compilesAgainOnlyWhenTheSourceAHeaderOrTheCompilerChanges() throws IOException {
    Path clang = countedClang("first");
    String text = "#include \"the välue.h\"\nkernel void k(global int *x) { *x = VALUE; }";
    Path source = write("a b/k.cl", text);
    write("a b/the välue.h", "#define VALUE 1");
    write("copy/the välue.h", "#define VALUE 1");

    byte[] first = compile(clang, source);
    assertThat(compile(clang, source)).isEqualTo(first);
    assertThat(compile(clang, write("copy/k.cl", text))).isEqualTo(first);
    assertThat(runs()).isOne();

    write("a b/the välue.h", "#define VALUE 2");
    assertThat(compile(clang, source)).isNotEqualTo(first);
    compile(clang, write("a b/k.cl", text + "\n"));
    compile(countedClang("rebuilt"), source);
    assertThat(runs()).isEqualTo(4);
  }

  @Test
  void aDamagedEntryIsAMiss() throws IOException {
    Path clang = countedClang("");
    Path source = write("k.s", "s_endpgm\n");
    byte[] first = compile(clang, source);
    Path entry = folder.resolve("cache/objects").toFile().listFiles()[0].toPath();

    Files.write(entry, Arrays.copyOf(Files.readAllBytes(entry), 200));

    assertThat(compile(clang, source)).isEqualTo(first);
  }

  @Test
  void worksWithoutACacheItCanWrite() throws IOException {
    write("cache", "a file where the directory belongs");

    assertThat(compile(countedClang(""), write("k.s", "s_endpgm\n")))
        .startsWith(0x7f, 'E', 'L', 'F');
  }

  @Test
  void showsErrorsAndWarningsAsTheCompilerWroteThem() throws IOException {
    Path clang = countedClang("");
    assertThatThrownBy(() -> compile(clang, write("bad.cl", "\nkernel void k() { oops; }")))
        .hasMessageContaining("bad.cl:2:19: error: use of undeclared identifier 'oops'");

    compile(
        clang,
        write(
            "lds.cl", "kernel void k(global int *x) { local int t[9]; t[*x] = 1; *x = t[x[1]]; }"));
    assertThat(warnings).isEmpty();

    compile(clang, write("warns.cl", "#warning mind this\nkernel void k() {}"));
    assertThat(warnings).singleElement().asString().contains("warns.cl:1:2: warning: mind this");
  }

  @Test
  void saysWhatToInstall() {
    var compiler =
        new Compiler(
            Map.of("PATH", folder.toString(), "ROCM_PATH", folder.toString()), null, warnings::add);

    assertThatThrownBy(() -> compiler.compile(write("k.cl", ""), GFX900))
        .hasMessageContaining("apt-get install clang-22");
  }

  @Test
  void findsOtherVersionsAndPrefersRocm() throws IOException {
    Map<String, String> environment =
        Map.of("PATH", folder + "/bin", "ROCM_PATH", folder + "/rocm");
    script("bin/clang-19", "");
    Path newer = script("bin/clang-23", "");
    assertThat(Toolchain.find(environment, null).clang()).isEqualTo(newer);

    Path rocms = script("rocm/llvm/bin/clang", "");
    write("rocm/amdgcn/bitcode/ocml.bc", "");
    Toolchain rocm = Toolchain.find(environment, null);

    assertThat(rocm.clang()).isEqualTo(rocms);
    assertThat(ClangCommand.arguments(rocm, Path.of("k.hip"), Language.HIP, GFX900))
        .contains("--rocm-path=" + folder + "/rocm")
        .doesNotContain("-nogpuinc", "-nogpulib");
  }
}
