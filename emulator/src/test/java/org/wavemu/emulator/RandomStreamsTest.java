package org.wavemu.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.step.LoneWave;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Wave;

/**
 * Random bytes, run as code with every check on, go on or stop at a fault, and never throw anything
 * else. {@code -Dwavemu.words=N} tries more.
 */
class RandomStreamsTest {
  private static final int WORDS = Integer.getInteger("wavemu.words", 600);

  @ParameterizedTest
  @CsvSource({
    "gfx600,64",
    "gfx700,64",
    "gfx803,64",
    "gfx900,64",
    "gfx950,64",
    "gfx1010,32",
    "gfx1030,64",
    "gfx1100,32",
    "gfx1201,64",
    "gfx1250,32"
  })
  void everyWordIsEnteredOnce(String target, int lanes) {
    var random = new Random(target.hashCode());
    var code = new byte[4 * WORDS];
    random.nextBytes(code);
    for (int word = 0; word < WORDS; word += 2) {
      // The long encodings, and their valid fields, are few among random bytes.
      code[4 * word + 3] |= (byte) 0xc0;
      code[4 * word + random.nextInt(3)] &= (byte) random.nextInt();
    }
    var lone = new LoneWave(Target.named(target), lanes, Options.defaults(), code, 4096);
    Wave wave = lone.wave();
    Layout layout = wave.code().layout();
    long buffer = wave.group().memory().allocate("buffer", 4096).address();
    for (int pair = 0; pair < ScalarRegisters.EXEC_LO - 2; pair += 2) {
      lone.initial().setPair(pair, random.nextInt(4) == 0 ? random.nextLong() : buffer);
    }
    lone.initial().set(ScalarRegisters.M0, 16);
    for (int register = 0; register < layout.vectorRegisters(); register++) {
      int kind = random.nextInt(4);
      lone.initial()
          .setRow(
              layout.row(register),
              lanes,
              lane -> kind == 0 ? random.nextInt() : kind == 1 ? (int) (buffer >> 32) : 8 * lane);
    }

    Map<String, String> crashes = new TreeMap<>();
    int completed = 0;
    for (int pc = 0; pc < code.length; pc += 4) {
      wave.group().begin(0, 0, 0, 1);
      lone.initial().set(Layout.PC, pc);
      lone.begin();
      try {
        lone.blocks().singleSteps().next(wave).run(wave);
        completed++;
        lone.blocks().singleSteps().next(wave).run(wave);
      } catch (FaultException _) {
        // A fault is a proper end.
      } catch (RuntimeException e) {
        crashes.put(
            e
                + " at "
                + java.util.Arrays.stream(e.getStackTrace())
                    .filter(frame -> frame.getClassName().startsWith("org.wavemu"))
                    .limit(2)
                    .toList(),
            wave.code().textAt(wave.pc()));
      }
    }

    assertThat(crashes).isEmpty();
    assertThat(completed).isGreaterThan(WORDS / 10);
  }
}
