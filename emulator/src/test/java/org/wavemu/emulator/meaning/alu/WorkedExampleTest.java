package org.wavemu.emulator.meaning.alu;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.wavemu.decoder.instruction.Decoder;
import org.wavemu.decoder.instruction.InstructionAssembler;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.TestWave;

/** The examples in {@code examples.txt}: modifiers, modes, and the opcodes with no host model. */
class WorkedExampleTest {
  private record Example(String target, String text, String before, String after) {
    /** {@code VCC} stands for the wave size's own name of it. */
    String code() {
      return text.replace("VCC", lanes() == 32 ? "vcc_lo" : "vcc");
    }

    int lanes() {
      return Target.named(target).defaultWaveSize();
    }
  }

  private static final List<Example> EXAMPLES = read();

  /** The names of the opcodes that the examples run. */
  static Set<String> opcodes() {
    var names = new TreeSet<String>();
    for (Example example : EXAMPLES) {
      Target target = Target.named(example.target);
      byte[] code = new InstructionAssembler(target, example.lanes()).assemble(example.code());
      names.add(new Decoder(target, example.lanes()).decode(code, 0).name());
    }
    return names;
  }

  @TestFactory
  Stream<DynamicTest> examples() {
    return EXAMPLES.stream()
        .map(example ->
            DynamicTest.dynamicTest(example.target + " " + example.text, () -> run(example)));
  }

  private static void run(Example example) {
    var registers =
        new NamedRegisters(TestWave.of(example.target, example.lanes(), example.code()));
    forEachRegister(example.before, registers::set);
    registers.wave().run();
    forEachRegister(
        example.after,
        (name, values) ->
            assertThat(hex(registers.get(name, values.length))).as(name).isEqualTo(hex(values)));
  }

  private static void forEachRegister(String settings, BiConsumer<String, long[]> action) {
    for (String setting : settings.split(" +", -1)) {
      String[] sides = setting.split("=", -1);
      action.accept(
          sides[0],
          Stream.of(sides[1].split(",", -1))
              .mapToLong(v -> Long.parseUnsignedLong(v, 16))
              .toArray());
    }
  }

  private static String hex(long[] values) {
    return Arrays.stream(values).mapToObj(Long::toHexString).collect(Collectors.joining(","));
  }

  private static List<Example> read() {
    try (InputStream in = WorkedExampleTest.class.getResourceAsStream("examples.txt")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(line -> line.split(" +; +", -1))
          .flatMap(f ->
              Stream.of(f[0].split(",", -1))
                  .map(target -> new Example("gfx" + target, f[1], f[2], f[3])))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
