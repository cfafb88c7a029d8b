package org.wavemu.decoder.instruction;

import java.util.List;
import java.util.function.Consumer;
import org.wavemu.decoder.target.Target;

/** Turns the text of one instruction, with no label or comment, into machine code. */
public final class InstructionAssembler {
  public InstructionAssembler(Target target, int waveSize) {}

  /**
   * The bytes of an instruction that names no symbol.
   *
   * @throws AssemblyException with the column and cause of a mistake
   */
  public byte[] assemble(String text) {
    return assemble(
        text,
        Expressions.NONE,
        fixup -> {
          throw new AssemblyException(fixup.column(), "unknown symbol " + fixup.expression());
        });
  }

  /**
   * The bytes of an instruction. Fields that wait for a symbol are passed to {@code fixups}.
   *
   * @throws AssemblyException with the column and cause of a mistake
   */
  public byte[] assemble(String text, Expressions expressions, Consumer<Fixup> fixups) {
    if (text.isEmpty()) {
      return new byte[0];
    }
    throw new AssemblyException(1, "the opcode table is not written yet: " + List.of(text));
  }
}
