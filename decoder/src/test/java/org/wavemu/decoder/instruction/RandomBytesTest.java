package org.wavemu.decoder.instruction;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.wavemu.decoder.target.Target;

/** Properties that hold for any bytes and any text. */
class RandomBytesTest {
  static Stream<Target> targets() {
    return InstructionSet.all().stream().map(InstructionSet::target);
  }

  @ParameterizedTest
  @MethodSource("targets")
  void anyBytesAreAnInstructionWithinThemOrIllegal(Target target) {
    var random = new Random(1);
    var decoder = new Decoder(target, target.waveSizes().getLast());
    int legal = 0;
    for (int i = 0; i < 10_000; i++) {
      byte[] code = new byte[random.nextInt(25)];
      random.nextBytes(code);
      Instruction instruction = decoder.decode(code, 0);
      if (instruction != null) {
        legal++;
        assertThat(instruction.size()).isBetween(4, code.length);
        assertThat(Printer.print(instruction)).startsWith(instruction.opcode().mnemonic());
      }
    }
    assertThat(legal).isBetween(1_000, 9_000);
  }

  @ParameterizedTest
  @MethodSource("targets")
  void damagedTextIsAssembledOrRefusedWithAColumn(Target target) {
    var random = new Random(2);
    int waveSize = target.defaultWaveSize();
    var code = new RandomCode(target, waveSize, 2);
    var decoder = new Decoder(target, waveSize);
    var assembler = new InstructionAssembler(target, waveSize);
    String noise = " ,:[]()|-019xvs._\"";
    int refused = 0;
    for (int i = 0; i < Integer.getInteger("wavemu.instructions", 600); i++) {
      Instruction instruction = decoder.decode(code.next(), 0);
      var text = new StringBuilder(instruction == null ? " " : Printer.print(instruction));
      int at = Math.min(text.length() - 1, 4 + random.nextInt(text.length()));
      switch (random.nextInt(3)) {
        case 0 -> text.setLength(at);
        case 1 -> text.deleteCharAt(at);
        default -> text.insert(at, noise.charAt(random.nextInt(noise.length())));
      }
      try {
        assertThat(decoder.decode(assembler.assemble(text.toString()), 0)).isNotNull();
      } catch (AssemblyException e) {
        refused++;
        assertThat(e.column()).as("%s", text).isBetween(1, text.length() + 1);
      }
    }
    assertThat(refused).isPositive();
  }
}
