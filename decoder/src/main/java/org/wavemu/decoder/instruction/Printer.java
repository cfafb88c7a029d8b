package org.wavemu.decoder.instruction;

import java.util.Objects;

/** Writes instructions as LLVM 22 does. */
public final class Printer {
  private Printer() {}

  /** The text of an instruction. A branch ends in its offset as a number, after the last space. */
  public static String print(Instruction instruction) {
    var text = new StringBuilder();
    print(instruction, text);
    return text.toString();
  }

  /** Appends the text of an instruction. */
  public static void print(Instruction instruction, StringBuilder text) {
    Form form = instruction.opcode().form(instruction.format(), instruction.extension());
    Objects.requireNonNull(form).print(instruction, text);
    if (instruction.second() != null) {
      print(instruction.second(), text.append(" :: "));
    }
  }
}
