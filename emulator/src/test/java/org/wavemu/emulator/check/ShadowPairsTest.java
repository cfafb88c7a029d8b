package org.wavemu.emulator.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Generation;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.Device;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.Program;
import org.wavemu.emulator.dispatch.Launch;
import org.wavemu.emulator.dispatch.Tier;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.kernels.abi.ArgumentValue;
import org.wavemu.kernels.abi.Grid;
import org.wavemu.kernels.assembly.Assembler;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.memory.Allocation;

/**
 * Runs the kernels in {@code races.txt} and {@code undefined-values.txt}, each broken and fixed.
 *
 * <p>A kernel starts with {@code == title | target | groups x work-items | descriptor settings}. A
 * line with {@code -} is only in the broken twin, and one with {@code +} only in the fixed. The
 * comments {@code ; here} and {@code ; and here} mark the fault's two instructions, and a line with
 * {@code >} is text that its report has. The kernel finds a buffer of zeros that is compared at
 * {@code s[4:5]}, another that is not at {@code s[6:7]}, an undefined one at {@code s[8:9]}, the
 * group's id in {@code s2} and four times the work-item's in {@code v1}.
 */
class ShadowPairsTest {
  private static final int BUFFER_BYTES = 1 << 16;

  record Pair(
      String title,
      FaultKind kind,
      Target target,
      Grid grid,
      List<String> settings,
      List<String> lines) {
    static Pair parse(FaultKind kind, String text) {
      List<String> lines = text.lines().toList();
      List<String> header = Stream.of(lines.getFirst().split("\\|")).map(String::strip).toList();
      long[] sizes = Stream.of(header.get(2).split(" x ")).mapToLong(Long::parseLong).toArray();
      return new Pair(
          header.getFirst(),
          kind,
          Target.named(header.get(1)),
          Grid.of(sizes[0] * sizes[1], sizes[1]),
          header.subList(3, header.size()),
          lines.subList(1, lines.size()));
    }

    String source(char twin) {
      boolean gfx12 = target.atLeast(Generation.GFX12);
      var all = new ArrayList<>(settings);
      all.addAll(
          List.of("user_sgpr_kernarg_segment_ptr 1", "next_free_sgpr 32", "next_free_vgpr 24"));
      all.add("group_segment_fixed_size 2048");
      if (target.has(Feature.UNIFIED_REGISTER_FILE)) {
        all.add("accum_offset 16");
      }
      if (target.has(Feature.WAVE32) && !target.has(Feature.WAVE32_ONLY)) {
        all.add("wavefront_size32 1");
      }
      return """
      k:
        s_load_dwordx4 s[4:7], s[0:1], 0
        s_load_dwordx2 s[8:9], s[0:1], 16
        v_lshlrev_b32 v1, 2, v0
        %s
      %s
        s_endpgm
      .amdhsa_kernel k
      %s
      .end_amdhsa_kernel
      """
          .formatted(
              gfx12 ? "s_mov_b32 s2, ttmp9\ns_wait_kmcnt 0" : "s_waitcnt lgkmcnt(0)",
              lines.stream()
                  .filter(line -> line.startsWith(" ") || line.startsWith(String.valueOf(twin)))
                  .map(line -> line.substring(1))
                  .collect(joining("\n")),
              all.stream().map(setting -> ".amdhsa_" + setting).collect(joining("\n")));
    }

    @Override
    public String toString() {
      return title;
    }
  }

  static List<Pair> pairs() throws IOException {
    var pairs = new ArrayList<>(read("races.txt", FaultKind.RACE));
    pairs.addAll(read("undefined-values.txt", FaultKind.UNINITIALIZED));
    return pairs;
  }

  private static List<Pair> read(String name, FaultKind kind) throws IOException {
    try (InputStream in = ShadowPairsTest.class.getResourceAsStream(name)) {
      String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      return Stream.of(text.split("(?m)^== ")).skip(1).map(part -> Pair.parse(kind, part)).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void theBrokenTwinFaultsAtItsMarks(Pair pair) {
    String source = pair.source('-');
    CodeObject object = new Assembler(pair.target).assemble(source, "k.s").toCodeObject();

    Optional<Fault> found =
        run(pair, object, Device.tracingOrigins(Options.defaults().withThreads(1)));

    assertThat(found).as(pair.title).isPresent();
    Fault fault = found.get();
    String about = pair.title + ": " + fault;
    assertThat(fault.kind()).as(about).isEqualTo(pair.kind);
    assertThat(lineAt(object, source, fault.site().pc())).as(about).contains("; here");
    assertThat(fault.other()).as(about).isNotNull();
    assertThat(lineAt(object, source, fault.other().pc())).as(about).contains("and here");
    pair.lines.stream()
        .filter(line -> line.startsWith(">"))
        .forEach(line -> assertThat(about).contains(line.substring(1).strip()));
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void onlyTheBrokenTwinFaultsWhateverRunsIt(Pair pair) {
    // Compiling is slow, and the tiers' agreement has tests of its own.
    Tier tier = pair.title.length() % 4 == 0 ? Tier.COMPILED : Tier.INTERPRETED;
    for (Options options :
        List.of(
            Options.defaults().withThreads(1), Options.defaults().withThreads(4).withTier(tier))) {
      assertThat(run(pair, '+', options)).as(pair.title).isEmpty();
      assertThat(run(pair, '-', options).map(Fault::kind)).as(pair.title).contains(pair.kind);
    }
  }

  private static Optional<Fault> run(Pair pair, char twin, Options options) {
    return run(
        pair,
        new Assembler(pair.target).assemble(pair.source(twin)).toCodeObject(),
        new Device(options));
  }

  private static Optional<Fault> run(Pair pair, CodeObject object, Device device) {
    Program program = device.load(object);
    List<Allocation> buffers =
        Stream.of("compared", "spare", "fresh")
            .map(name -> device.allocate(name, BUFFER_BYTES))
            .toList();
    buffers.getLast().undefine();
    List<ArgumentValue> arguments =
        buffers.stream().map(buffer -> ArgumentValue.pointer(buffer.address())).toList();
    return program.launch(new Launch(object.onlyKernel(), pair.grid, arguments)).faults().stream()
        .findFirst()
        .or(() ->
            device
                .definedness()
                .check(buffers.getFirst(), 0, BUFFER_BYTES, at -> "byte " + at, "k"));
  }

  private static String lineAt(CodeObject object, String source, int pc) {
    return source.lines().toList().get(object.lines().at(pc).orElseThrow().line() - 1);
  }
}
