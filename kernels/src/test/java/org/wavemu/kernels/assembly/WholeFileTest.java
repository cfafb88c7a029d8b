package org.wavemu.kernels.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.CodeObjects;
import org.wavemu.kernels.object.Kernel;
import org.wavemu.kernels.object.Samples;
import org.wavemu.testing.Llvm;
import org.wavemu.testing.Project;

/** Assembles and lists whole files, and compares the results with LLVM's. */
class WholeFileTest {
  @TempDir Path directory;

  static List<Path> corpus() throws IOException {
    try (Stream<Path> files = Files.walk(Project.path("corpus"))) {
      return files.filter(file -> file.toString().endsWith(".s")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("corpus")
  void assemblesTheCorpusAsClangDoes(Path source) throws IOException {
    String toml = Files.readString(Path.of(source.toString().replaceFirst("s$", "case.toml")));
    List<String> targets =
        Pattern.compile("\"(gfx\\w+)\"")
            .matcher(toml)
            .results()
            .map(each -> each.group(1))
            .toList();

    assertThat(targets)
        .isNotEmpty()
        .allSatisfy(target -> assertSameAsClang(source, Target.named(target)));
  }

  @ParameterizedTest
  @CsvSource({
    "gfx700, -O0",
    "gfx802, -O2",
    "gfx90a:xnack-, -g",
    "gfx950, -O2",
    "gfx1030, -mwavefrontsize64",
    "gfx11-generic, -gline-tables-only",
    "gfx1201, -mcode-object-version=5",
    "gfx1250, -O2"
  })
  void assemblesWhatClangPrints(String target, String flags) {
    Path source =
        Samples.assembly(directory.resolve("k.s"), "--offload-arch=" + target + " " + flags);

    assertSameAsClang(source, Target.named(target));
  }

  @Test
  void padsTheBranchThatGfx1010GetsWrong() throws IOException {
    String text = "s_branch far\ns_cbranch_scc0 near\n.zero 4*61\nfar: .zero 4*2\nnear: s_endpgm\n";

    assertSameAsClang(Files.writeString(directory.resolve("k.s"), text), Target.named("gfx1010"));
  }

  private void assertSameAsClang(Path source, Target target) {
    Assembly assembly = new Assembler(target).assemble(Assembler.read(source));
    Path output = directory.resolve("clang.o");
    Llvm.run(
        "clang",
        "--target=amdgcn-amd-amdhsa",
        "-mcpu=" + target,
        assembly.waveSize() == 64 ? "-mwavefrontsize64" : "-mno-wavefrontsize64",
        "-w",
        "-c",
        source,
        "-o",
        output);
    CodeObject expected = CodeObjects.read(output, null);
    CodeObject actual = assembly.toCodeObject();

    assertThat(actual.target()).isEqualTo(expected.target());
    assertThat(actual.version()).isEqualTo(expected.version());
    assertThat(actual.symbols())
        .containsExactlyInAnyOrderElementsOf(
            expected.symbols().stream().filter(symbol -> !symbol.name().startsWith(".L")).toList());
    assertThat(actual.imageAt(0x10000)).isEqualTo(expected.imageAt(0x10000));
    if (!expected.lines().isEmpty()) {
      assertThat(places(actual)).isEqualTo(places(expected));
    }
  }

  private static List<String> places(CodeObject object) {
    return object.kernels().stream()
        .flatMap(kernel ->
            Stream.iterate(
                kernel.entry(), at -> at < object.endOfCodeAt(kernel.entry()), at -> at + 4))
        .map(address -> object.lines().at(address).toString())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfx900", "gfx1250"})
  void llvmLinksAndReadsOurObject(String target) throws IOException {
    Path source = Samples.assembly(directory.resolve("k.s"), "--offload-arch=" + target);
    Path object = directory.resolve("k.o");
    Path linked = directory.resolve("k.hsaco");
    Files.write(
        object, new Assembler(Target.named(target)).assemble(Assembler.read(source)).toElf());

    assertThat(Llvm.run("ld.lld", "-shared", object, "-o", linked)).isEmpty();
    assertThat(Llvm.run("llvm-readelf", "--all", object))
        .doesNotContain("warning")
        .contains(".symbol:         _Z5clearPcs.kd");
    assertThat(Llvm.run("llvm-dwarfdump", "--debug-line", linked))
        .doesNotContain("warning")
        .contains("end_sequence");
    assertThat(CodeObjects.read(linked, null).kernel("clear").explicitArguments().orElseThrow())
        .hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfx803", "gfx942", "gfx1100", "gfx1250"})
  void listsAndAssemblesWhatObjdumpPrints(String target) {
    Path file = Samples.linked(directory.resolve("k.hsaco"), "-O0 --offload-arch=" + target);
    CodeObject object = CodeObjects.read(file, null);
    String dump =
        Llvm.run(
            "llvm-objdump",
            "-d",
            "--mattr=" + (target.startsWith("gfx1") ? "+real-true16" : ""),
            file);
    var plain = new StringBuilder();
    new Disassembler(object, 32, null, plain::append).writePlain();

    assertThat(plain.toString().lines())
        .containsExactlyElementsOf(
            dump.lines()
                .filter(line -> line.contains("//"))
                .map(line -> line.substring(0, line.indexOf("//")).strip())
                .toList());
    assertThat(
            new Assembler(object.target())
                .assemble(dump)
                .toCodeObject()
                .codeSections()
                .getFirst()
                .bytes())
        .isEqualTo(object.codeSections().getFirst().bytes());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"gfx700", "gfx802", "gfx90a", "gfx942", "gfx1030 -mwavefrontsize64", "gfx1250"})
  void aListingAssemblesToTheSameCodeAndDescriptors(String target) {
    CodeObject object =
        CodeObjects.read(
            Samples.linked(directory.resolve("k"), "-g -O0 --offload-arch=" + target), null);
    var listing = new StringBuilder();
    new Disassembler(object, 32, null, listing::append).writeListing();

    CodeObject again = new Assembler(object.target()).assemble(listing.toString()).toCodeObject();

    assertThat(listing).contains("; variables.hip:16  data[0] = factor", "; clear(char*, short)");
    assertThat(again.codeSections().getFirst().bytes())
        .isEqualTo(object.codeSections().getFirst().bytes());
    assertThat(descriptors(again)).isEqualTo(descriptors(object));
  }

  /** All but the distance to the code. */
  private static Map<String, String> descriptors(CodeObject object) {
    Map<String, String> descriptors = new TreeMap<>();
    for (Kernel kernel : object.kernels()) {
      byte[] bytes = kernel.descriptor().bytes();
      descriptors.put(
          kernel.name(),
          HexFormat.of().formatHex(bytes, 0, 16) + HexFormat.of().formatHex(bytes, 24, 64));
    }
    return descriptors;
  }
}
