package org.wavemu.emulator.meaning.alu;

import java.util.Arrays;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.emulator.TestWave;
import org.wavemu.emulator.wave.Layout;

/**
 * A test wave's registers by name: {@code v3}, {@code a0}, {@code s5}, {@code vcc} and the like.
 */
record NamedRegisters(TestWave wave) {
  /** Sets a scalar to the first value, or a vector register's lanes to the values in a cycle. */
  void set(String name, long... values) {
    if (isVector(name)) {
      wave.vgpr(number(name), lane -> (int) values[lane % values.length]);
    } else if (isPair(name)) {
      wave.sgprPair(number(name), values[0]);
    } else {
      wave.sgpr(number(name), (int) values[0]);
    }
  }

  /** A scalar's value, or the first lanes of a vector register. */
  long[] get(String name, int lanes) {
    if (isVector(name)) {
      return Arrays.stream(wave.vgpr(number(name)))
          .limit(lanes)
          .mapToLong(Integer::toUnsignedLong)
          .toArray();
    }
    return new long[] {
      isPair(name) ? wave.sgprPair(number(name)) : Integer.toUnsignedLong(wave.sgpr(number(name)))
    };
  }

  private static boolean isVector(String name) {
    return name.matches("[va]\\d+");
  }

  private static boolean isPair(String name) {
    return name.equals("vcc") || name.equals("exec");
  }

  private static int number(String name) {
    return switch (name) {
      case "vcc" -> ScalarRegisters.VCC_LO;
      case "exec" -> ScalarRegisters.EXEC_LO;
      case "m0" -> ScalarRegisters.M0;
      case "scc" -> Layout.SCC;
      case "mode" -> Layout.MODE;
      default -> Integer.parseInt(name.substring(1)) + (name.startsWith("a") ? 256 : 0);
    };
  }
}
