package org.wavemu.emulator.step;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.emulator.lowering.Lowered;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Wave;

/**
 * A register or a tuple, named as in assembly: {@code v2}, {@code s[4:5]}, {@code vcc}, {@code
 * scc}.
 */
public record Register(File file, int index, int dwords) {
  /** The numbered scalar registers. */
  public static final int SGPRS = ScalarRegisters.GENERAL_COUNT;

  private static final Pattern NUMBERED =
      Pattern.compile("([sva])(?:(\\d{1,4})|\\[(\\d{1,4}):(\\d{1,4})])");

  /** Which registers. Scalar ones are numbered by their places in a {@link Layout}. */
  public enum File {
    SCALAR,
    VGPR,
    AGPR
  }

  /** The register with this name, in which {@code exec} and {@code vcc} are as wide as the wave. */
  public static Register named(String text, int waveSize) {
    String name = text.strip().toLowerCase(Locale.ROOT).replaceFirst("^\\$", "");
    Matcher numbered = NUMBERED.matcher(name);
    if (numbered.matches()) {
      int first = Integer.parseInt(numbered.group(numbered.group(2) != null ? 2 : 3));
      int last = numbered.group(2) != null ? first : Integer.parseInt(numbered.group(4));
      File file = List.of(File.values()).get("sva".indexOf(numbered.group(1)));
      if (last >= first && (file != File.SCALAR || last < ScalarRegisters.GENERAL_COUNT)) {
        return new Register(file, first, last - first + 1);
      }
    }
    for (int place = ScalarRegisters.GENERAL_COUNT; place <= Layout.PC; place++) {
      if (scalarName(place).equals(name)) {
        return new Register(File.SCALAR, place, 1);
      } else if (scalarName(place).equals(name + "_lo")) {
        boolean mask = place == ScalarRegisters.VCC_LO || place == ScalarRegisters.EXEC_LO;
        return new Register(File.SCALAR, place, mask ? waveSize / 32 : 2);
      }
    }
    throw new InputException("there is no register '" + text + "'");
  }

  /** The register with a number of {@link Lowered#writes}. */
  static Register numbered(int number, Layout layout) {
    int vector = number - Lowered.FIRST_VECTOR;
    return vector < 0
        ? new Register(File.SCALAR, number, 1)
        : vector < layout.vgprs()
            ? new Register(File.VGPR, vector, 1)
            : new Register(File.AGPR, vector - layout.vgprs(), 1);
  }

  public boolean perLane() {
    return file != File.SCALAR;
  }

  /** One register of a tuple. */
  public Register dword(int dword) {
    return new Register(file, index + dword, 1);
  }

  /** The first 64 bits in a lane, zero-extended. A scalar register is the same in all lanes. */
  public long bits(Wave wave, int lane) {
    int low = place(wave, lane);
    return dwords == 1
        ? Integer.toUnsignedLong(wave.frame()[low])
        : wave.pair(low, dword(1).place(wave, lane));
  }

  /** The first dword of each lane, or the one dword of a scalar. */
  public int[] words(Wave wave) {
    int first = place(wave, 0);
    return IntStream.range(first, first + (perLane() ? wave.code().layout().lanes() : 1))
        .map(place -> wave.frame()[place])
        .toArray();
  }

  void restore(Wave wave, int[] words) {
    System.arraycopy(words, 0, wave.frame(), place(wave, 0), words.length);
  }

  void set(Wave wave, int lane, long bits) {
    Layout layout = wave.code().layout();
    for (int dword = 0; dword < Math.min(2, dwords); dword++) {
      int place = dword(dword).place(wave, lane);
      wave.frame()[place] = (int) (bits >> (32 * dword));
      if (layout.shadowed()) {
        wave.frame()[layout.shadow(place)] = 0;
      }
    }
  }

  /** Whether an instruction writes any of it. */
  public boolean isWrittenBy(Lowered instruction, Layout layout) {
    int first = perLane() ? Lowered.FIRST_VECTOR + row(layout) : index;
    return !instruction.writes().get(first, first + dwords).isEmpty();
  }

  private int place(Wave wave, int lane) {
    Layout layout = wave.code().layout();
    if (!perLane()) {
      return index;
    }
    int allocated = file == File.VGPR ? layout.vgprs() : layout.agprs();
    if (index + dwords > allocated) {
      throw new InputException(this + " is outside the wave's " + allocated + " " + file + "s");
    }
    if (lane < 0 || lane >= layout.lanes()) {
      throw new InputException("the wave has lanes 0 to " + (layout.lanes() - 1) + ", not " + lane);
    }
    return layout.row(row(layout)) + lane;
  }

  private int row(Layout layout) {
    return file == File.AGPR ? layout.vgprs() + index : index;
  }

  private static String scalarName(int place) {
    return switch (place) {
      case Layout.SCC -> "scc";
      case Layout.MODE -> "mode";
      case Layout.PC -> "pc";
      default -> ScalarRegisters.name(place);
    };
  }

  @Override
  public String toString() {
    if (file == File.SCALAR && (dwords == 1 || index >= ScalarRegisters.GENERAL_COUNT)) {
      return dwords == 1 ? scalarName(index) : scalarName(index).replace("_lo", "");
    }
    String letter = file.name().substring(0, 1).toLowerCase(Locale.ROOT);
    return dwords == 1 ? letter + index : letter + "[" + index + ":" + (index + dwords - 1) + "]";
  }
}
