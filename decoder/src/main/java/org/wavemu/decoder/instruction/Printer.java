package org.wavemu.decoder.instruction;

import java.util.Objects;
import org.wavemu.decoder.target.Target;

/** Writes instructions as LLVM 22 does. Threads may share one. */
public final class Printer {
  /** Each instruction knows its own instruction set, so any target's printer prints it alike. */
  public Printer(Target target) {}

  /** The text of an instruction. A branch ends in its offset as a number, after the last space. */
  public String print(Instruction instruction) {
    var text = new StringBuilder();
    print(instruction, text);
    return text.toString();
  }

  /** Appends the text of an instruction. */
  public void print(Instruction instruction, StringBuilder text) {
    Form form = instruction.opcode().form(instruction.format(), instruction.extension());
    Objects.requireNonNull(form).print(instruction, text);
    if (instruction.second() != null) {
      print(instruction.second(), text.append(" :: "));
    }
  }
}
