package org.wavemu.emulator.check.hazards;

import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.check.sequence.Operation;
import org.wavemu.emulator.check.sequence.Trait;

/** How many passes a matrix instruction takes, as the CDNA manuals list them for each opcode. */
public final class Passes {
  /** In {@code f8f6f4} forms, the formats up to this one have 8 bits. */
  private static final int LAST_BYTE_FORMAT = 1;

  private Passes() {}

  public static int of(Operation operation, Target target) {
    Instruction instruction = operation.instruction();
    String name = instruction.name();
    if (operation.is(Trait.WMMA)) {
      boolean bytes = hasBytes(instruction, Modifier.MATRIX_A_FORMAT, Modifier.MATRIX_B_FORMAT);
      return bytes || name.contains("_iu") ? 4 : 2;
    } else if (name.contains("_4x4x")) {
      return 2;
    }
    int slow = name.contains("_16x16x") ? 8 : 16;
    boolean shallow = name.contains("x1_") || name.contains("x2_") || name.contains("x4_");
    boolean fast = target.has(Feature.GFX940_INSTS) && (!shallow || name.endsWith("xf32"));
    return fast && !hasBytes(instruction, Modifier.CBSZ, Modifier.BLGP) ? slow / 2 : slow;
  }

  private static boolean hasBytes(Instruction instruction, Modifier formatA, Modifier formatB) {
    return instruction.name().endsWith("f8f6f4")
        && Math.min(instruction.get(formatA), instruction.get(formatB)) <= LAST_BYTE_FORMAT;
  }
}
