package org.wavemu.emulator.lowering;

import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.wave.Layout;

/** Refuses an instruction that touches a register outside the kernel's allocation. */
public final class RegisterLimits {
  private RegisterLimits() {}

  /** Every register of every operand counts, whether or not the result depends on it. */
  static void check(Layout layout, Instruction instruction) {
    for (Instruction half = instruction; half != null; half = half.second()) {
      for (Operand operand : half.operands()) {
        boolean general =
            operand.kind() == Operand.Kind.SGPR && operand.index() < ScalarRegisters.GENERAL_COUNT;
        if (general || operand.isVector()) {
          check(layout, operand, 0);
        }
      }
    }
  }

  /** The operand that lies {@code index} registers after another, as M0 chooses one. */
  public static Operand indexed(Lowering at, Operand base, int index) {
    if (index != 0) {
      check(at.code().layout(), base, Integer.toUnsignedLong(index));
    }
    return base.withIndex(base.index() + index);
  }

  private static void check(Layout layout, Operand operand, long index) {
    String prefix = "s";
    int allocated = Math.min(layout.sgprs(), ScalarRegisters.GENERAL_COUNT);
    if (operand.isVector()) {
      boolean accumulator = operand.kind() == Operand.Kind.AGPR;
      prefix = accumulator ? "a" : "v";
      allocated = accumulator ? layout.agprs() : layout.vgprs();
    }
    long first = operand.index() + index;
    if (first + operand.dwords() > allocated) {
      throw outside(prefix, Math.max(first, allocated), allocated);
    }
  }

  static Refusal outside(String prefix, long register, int allocated) {
    String allocation =
        allocated == 0 ? "none of them" : prefix + "0 to " + prefix + (allocated - 1);
    return new Refusal(
        FaultKind.REGISTER_LIMIT,
        prefix + register + " is outside the kernel's allocation, which is " + allocation,
        "use a lower register, or raise `.amdhsa_next_free_"
            + (prefix.equals("s") ? "sgpr`" : "vgpr`"));
  }
}
