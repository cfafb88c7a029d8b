package org.wavemu.decoder.instruction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wavemu.decoder.target.Generation.GFX8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.wavemu.decoder.instruction.LlvmMc.Answer;
import org.wavemu.decoder.target.Target;

/**
 * Compares the decoder, printer and assembler with LLVM on random valid instructions. {@code
 * -Dwavemu.instructions=N} sets how many are tried per target, and {@code -Dwavemu.targets=A,B} the
 * targets; {@code gfx1100/64} picks a wave size.
 */
class LlvmAgreementTest {
  private static final int ATTEMPTS = Integer.getInteger("wavemu.instructions", 3000);
  private static final long SEED = Long.getLong("wavemu.seed", 1);
  private static final String TARGETS =
      "gfx600,gfx700,gfx803,gfx900,gfx908,gfx90a,gfx942,gfx950,gfx1010,gfx1030,gfx1100,gfx1151,"
          + "gfx1201,gfx1250,gfx1201/64";

  @TempDir Path directory;

  static List<String> targets() {
    return List.of(System.getProperty("wavemu.targets", TARGETS).split(",", -1));
  }

  @ParameterizedTest
  @MethodSource("targets")
  void textAndBytesAreLlvms(String name) throws Exception {
    String[] parts = name.split("/", -1);
    Target target = Target.named(parts[0]);
    int waveSize = parts.length > 1 ? Integer.parseInt(parts[1]) : target.defaultWaveSize();
    var llvm = new LlvmMc(target, waveSize, directory);
    var decoder = new Decoder(target, waveSize);
    var assembler = new InstructionAssembler(target, waveSize);
    Function<String, String> ourText =
        hex -> {
          Instruction instruction = decoder.decode(HexFormat.of().parseHex(hex), 0);
          return instruction == null ? "illegal" : Printer.print(instruction);
        };
    var random = new RandomCode(target, waveSize, SEED);
    List<String> code =
        Stream.generate(random::next).limit(ATTEMPTS).map(HexFormat.of()::formatHex).toList();

    // An instruction is valid if LLVM turns its bytes and its text into each other. For gfx6 and
    // gfx7, which it cannot disassemble, the text is the one that its assembler prints.
    List<String> texts =
        target.atLeast(GFX8)
            ? llvm.disassemble(code).stream().filter(Answer::isValid).map(Answer::text).toList()
            : code.stream().map(ourText).toList();
    List<Answer> assembled = llvm.assemble(texts);
    List<Answer> listed =
        target.atLeast(GFX8)
            ? llvm.disassemble(assembled.stream().map(Answer::hex).toList())
            : assembled;
    List<Answer> again = llvm.assemble(listed.stream().map(Answer::text).toList());

    List<String> differences = new ArrayList<>();
    int valid = 0;
    for (int i = 0; i < texts.size(); i++) {
      String text = listed.get(i).text();
      if (listed.get(i).isValid() && again.get(i).hex().equals(assembled.get(i).hex())) {
        valid++;
        String hex = assembled.get(i).hex();
        compare(hex, text, ourText.apply(hex), differences);
        compare(text, hex, ourBytes(assembler, text), differences);
      }
    }
    System.out.printf(
        "%s: %d valid instructions, %d differences%n", name, valid, differences.size());
    if (Boolean.getBoolean("wavemu.verbose")) {
      differences.forEach(difference -> System.out.println(name + " " + difference));
    }
    assertThat(differences.stream().limit(20)).isEmpty();
    assertThat(valid).isGreaterThan(ATTEMPTS / 3);
  }

  static String ourBytes(InstructionAssembler assembler, String text) {
    try {
      return HexFormat.of().formatHex(assembler.assemble(text));
    } catch (AssemblyException e) {
      return "column " + e.column() + ": " + e.getMessage();
    }
  }

  private static void compare(String input, String theirs, String ours, List<String> differences) {
    if (!theirs.equals(ours)) {
      differences.add(input + "  LLVM: " + theirs + "  ours: " + ours);
    }
  }
}
