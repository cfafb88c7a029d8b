package org.wavemu.decoder.instruction;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX11;
import static org.wavemu.decoder.target.Generation.GFX12_5;
import static org.wavemu.decoder.target.Generation.GFX7;
import static org.wavemu.decoder.target.Generation.GFX8;
import static org.wavemu.decoder.target.Generation.GFX9;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;

/** How a generation codes scalar registers and special sources in an operand's field. */
final class ScalarCodes {
  /** Codes from here up are constants, special sources or vector registers. */
  static final int REGISTER_CODES = 128;

  private static final int NONE = -1;

  private final int[] numbers = new int[REGISTER_CODES];
  private final Map<SpecialSource, Integer> specials = new EnumMap<>(SpecialSource.class);

  ScalarCodes(Target target) {
    for (int code = 0; code < REGISTER_CODES; code++) {
      numbers[code] = code;
    }
    if (target.atLeast(GFX11)) {
      numbers[ScalarRegisters.M0] = ScalarRegisters.NULL;
      numbers[ScalarRegisters.NULL] = ScalarRegisters.M0;
    } else if (target.before(GFX10)) {
      numberOldRegisters(target);
    }
    addSpecials(target);
  }

  private void numberOldRegisters(Target target) {
    numbers[ScalarRegisters.NULL] = NONE;
    if (target.atLeast(GFX8)) {
      number(102, ScalarRegisters.FLAT_SCRATCH_LO, 4);
    } else if (target.atLeast(GFX7)) {
      number(104, ScalarRegisters.FLAT_SCRATCH_LO, 2);
    } else {
      Arrays.fill(numbers, 104, ScalarRegisters.GENERAL_COUNT, NONE);
    }
    if (target.before(GFX9)) {
      number(108, ScalarRegisters.TBA_LO, 4);
      number(112, ScalarRegisters.TTMP0, 12);
    }
  }

  private void number(int firstCode, int firstNumber, int count) {
    for (int i = 0; i < count; i++) {
      numbers[firstCode + i] = firstNumber + i;
    }
  }

  private void addSpecials(Target target) {
    specials.put(SpecialSource.SCC, 253);
    if (target.atLeast(GFX12_5)) {
      specials.put(SpecialSource.FLAT_SCRATCH_BASE_LO, 230);
      specials.put(SpecialSource.FLAT_SCRATCH_BASE_HI, 231);
    }
    if (target.atLeast(GFX9)) {
      specials.put(SpecialSource.SHARED_BASE, 235);
      specials.put(SpecialSource.SHARED_LIMIT, 236);
      specials.put(SpecialSource.PRIVATE_BASE, 237);
      specials.put(SpecialSource.PRIVATE_LIMIT, 238);
    }
    if (target.before(GFX11)) {
      specials.put(SpecialSource.VCCZ, 251);
      specials.put(SpecialSource.EXECZ, 252);
      if (target.atLeast(GFX9)) {
        specials.put(SpecialSource.POPS_EXITING_WAVE_ID, 239);
      }
      if (!target.has(Feature.GFX90A_INSTS)) {
        specials.put(SpecialSource.LDS_DIRECT, 254);
      }
    }
  }

  /** What the first register of a tuple must be a multiple of. */
  static int alignment(int dwords) {
    return dwords <= 2 ? dwords : 4;
  }

  /** The number of the first register of a tuple, or -1. Low bits that misalign it are ignored. */
  int number(int code, int dwords) {
    int number = numbers[code];
    if (number == NONE || number == ScalarRegisters.NULL || dwords == 1) {
      return number;
    }
    boolean isTemporary = number >= ScalarRegisters.TTMP0 && number < ScalarRegisters.M0;
    if (number >= ScalarRegisters.GENERAL_COUNT && !isTemporary) {
      return dwords == 2 && number % 2 == 0 && number != ScalarRegisters.M0 ? number : NONE;
    }
    int first = number - number % alignment(dwords);
    int end = isTemporary ? ScalarRegisters.M0 : ScalarRegisters.GENERAL_COUNT;
    return first + dwords <= end && code(first + dwords - 1) != NONE ? first : NONE;
  }

  /** The code of a register, or -1 if the generation lacks it. */
  int code(int number) {
    if (number < REGISTER_CODES && numbers[number] == number) {
      return number;
    }
    for (int code = 0; code < REGISTER_CODES; code++) {
      if (numbers[code] == number) {
        return code;
      }
    }
    return NONE;
  }

  int code(SpecialSource source) {
    return specials.getOrDefault(source, NONE);
  }

  @Nullable SpecialSource special(int code) {
    for (var entry : specials.entrySet()) {
      if (entry.getValue() == code) {
        return entry.getKey();
      }
    }
    return null;
  }
}
