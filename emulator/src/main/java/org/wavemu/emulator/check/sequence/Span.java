package org.wavemu.emulator.check.sequence;

import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.emulator.lowering.Lowered;
import org.wavemu.emulator.wave.Layout;

/**
 * A run of registers that an instruction uses, from {@code first} up to {@code end}. Scalar
 * registers have their own numbers, and the other files follow.
 *
 * @param halves which 16-bit halves of them: {@link #LOW}, {@link #HIGH} or {@link #WHOLE}
 */
public record Span(Use use, int first, int end, int halves) {
  public static final int LOW = 1;
  public static final int HIGH = 2;
  public static final int WHOLE = LOW | HIGH;

  public static final int HARDWARE_REGISTERS = 192;
  public static final int VGPRS = Lowered.FIRST_VECTOR;
  public static final int AGPRS = 2048;

  static Span of(Use use, int first, int count) {
    return new Span(use, first, first + count, WHOLE);
  }

  public boolean isVector() {
    return first >= VGPRS;
  }

  /** Whether they share at least half a register. */
  public boolean overlaps(Span other) {
    return (halves & other.halves) != 0 && sharesRegister(other);
  }

  /** Whether they share a register, if only by different halves. */
  public boolean sharesRegister(Span other) {
    return first < other.end && other.first < end;
  }

  public boolean sameRegisters(Span other) {
    return first == other.first && end == other.end;
  }

  /** The name of the first register that this shares with another. */
  public String nameShared(Span other) {
    return name(Math.max(first, other.first));
  }

  @Override
  public String toString() {
    return end == first + 1 ? name(first) : name(first) + " to " + name(end - 1);
  }

  private static String name(int number) {
    if (number >= VGPRS) {
      return number >= AGPRS ? "a" + (number - AGPRS) : "v" + (number - VGPRS);
    } else if (number >= HARDWARE_REGISTERS) {
      return "hardware register " + (number - HARDWARE_REGISTERS);
    }
    return number == Layout.SCC ? "scc" : ScalarRegisters.name(number);
  }
}
