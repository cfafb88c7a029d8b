package org.wavemu.emulator.wave;

import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Decoder;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Printer;
import org.wavemu.decoder.target.Target;

/** A kernel's machine code as its waves see it. A {@code pc} is an offset in the loaded image. */
public final class Code {
  private final String kernel;
  private final Target target;
  private final Layout layout;
  private final byte[] image;
  private final long base;
  private final Decoder decoder;

  /** The code of a kernel in an image that is loaded at the device address {@code base}. */
  public Code(String kernel, Target target, Layout layout, byte[] image, long base) {
    this.kernel = kernel;
    this.target = target;
    this.layout = layout;
    this.image = image;
    this.base = base;
    this.decoder = new Decoder(target, layout.lanes());
  }

  public String kernel() {
    return kernel;
  }

  public Target target() {
    return target;
  }

  public Layout layout() {
    return layout;
  }

  /** The device address of a pc. */
  public long addressOf(int pc) {
    return base + pc;
  }

  /** Whether an instruction can start at this offset. */
  public boolean holds(long pc) {
    return pc >= 0 && pc + 4 <= image.length && pc % 4 == 0;
  }

  /** The instruction at a pc, or null if there is none. */
  public @Nullable Instruction instructionAt(int pc) {
    return holds(pc) ? decoder.decode(image, pc) : null;
  }

  /** The text of the instruction at a pc, or of the word there if it is none. */
  public String textAt(int pc) {
    Instruction instruction = instructionAt(pc);
    if (instruction != null) {
      return Printer.print(instruction);
    }
    return holds(pc)
        ? ".long 0x%02x%02x%02x%02x"
            .formatted(image[pc + 3], image[pc + 2], image[pc + 1], image[pc])
        : "(outside the code)";
  }
}
