package org.wavemu.emulator.meaning.alu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wavemu.decoder.instruction.Decoder;
import org.wavemu.decoder.instruction.Opcode;
import org.wavemu.decoder.target.Target;

/** Every ALU opcode of every generation agrees with a host model, or has a worked example. */
class HostModelTest {
  /** Sets of inputs for each opcode. {@code -Dwavemu.alu.rounds=100} is a long run. */
  private static final int ROUNDS = Integer.getInteger("wavemu.alu.rounds", 1);

  private static final Map<String, Optional<HostModel>> MODELS = new HashMap<>();

  @ParameterizedTest
  @CsvSource({
    "gfx600, 64",
    "gfx700, 64",
    "gfx803, 64",
    "gfx900, 64",
    "gfx90a, 64",
    "gfx942, 64",
    "gfx950, 64",
    "gfx1010, 64",
    "gfx1030, 32",
    "gfx1151, 32",
    "gfx1201, 64",
    "gfx1250, 32",
    "gfx1170, 32",
    "gfx1310, 32"
  })
  void everyOpcodeAgreesWithItsModel(String name, int waveSize) {
    Target target = Target.named(name);
    var random = new Random(name.hashCode());
    Set<String> elsewhere = WorkedExampleTest.opcodes();
    var failures = new ArrayList<String>();
    for (Opcode opcode : new Decoder(target, waveSize).opcodes()) {
      boolean arithmetic = opcode.format().isScalarAlu() || opcode.format().isVectorAlu();
      boolean dual = opcode.mnemonic().startsWith("v_dual");
      if (!arithmetic || dual || AluMeanings.find(opcode) == null) {
        continue;
      }
      Optional<HostModel> model = MODELS.computeIfAbsent(opcode.name(), HostModelTest::model);
      try {
        model.ifPresent(
            found -> new ModelTrial(target, waveSize, opcode, found, random).run(ROUNDS));
      } catch (AssertionError | RuntimeException failure) {
        failures.add(opcode + ": " + failure);
      }
      if (model.isEmpty() && !elsewhere.contains(opcode.name()) && !CrossLaneTest.covers(opcode)) {
        failures.add(opcode + " has neither a model nor an example");
      }
    }
    assertThat(String.join("\n", failures)).isEmpty();
  }

  private static Optional<HostModel> model(String name) {
    return Stream.of(IntegerModels.ALL, FloatModels.ALL, ConversionModels.ALL)
        .flatMap(List::stream)
        .filter(model -> model.names().matcher(name).matches())
        .findFirst();
  }
}
