package org.wavemu.emulator.timing.trace;

import java.util.function.Supplier;
import java.util.stream.Stream;
import org.wavemu.decoder.instruction.Decoder;
import org.wavemu.decoder.instruction.Format;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.Kernel;

/** Finds the instructions whose results depend on the order in which work-groups run. */
public final class Polls {
  private Polls() {}

  /** Whether this is an atomic that returns a value, or a load that goes past the unit's cache. */
  static boolean isPoll(Instruction instruction) {
    Format format = instruction.format();
    return (format.isVectorMemory() || format == Format.SMEM)
        && instruction.has(Role.DST)
        && (instruction.name().contains("_atomic_")
            || instruction.has(Modifier.GLC)
            || instruction.has(Modifier.SCC)
            || instruction.has(Modifier.SCOPE));
  }

  /** Whether a kernel, or a function that it may call, has one. */
  public static boolean mayOccurIn(CodeObject object, Kernel kernel) {
    var decoder = new Decoder(object.target(), kernel.waveSize());
    byte[] image = object.imageAt(0);
    long entry = kernel.entry();
    Supplier<Stream<Instruction>> own =
        () -> decode(decoder, image, entry, object.endOfCodeAt(entry));
    boolean calls =
        own.get().anyMatch(each -> each.name().matches("s_(swappc|setpc|call|add_pc).*"));
    return (calls ? decode(decoder, image, object.codeStart(), object.codeEnd()) : own.get())
        .anyMatch(Polls::isPoll);
  }

  private static Stream<Instruction> decode(Decoder decoder, byte[] image, long start, long end) {
    Stream.Builder<Instruction> found = Stream.builder();
    for (long pc = start; pc + 4 <= end; ) {
      Instruction instruction = decoder.decode(image, (int) pc);
      if (instruction != null) {
        found.add(instruction);
      }
      pc += instruction == null ? 4 : instruction.size();
    }
    return found.build();
  }
}
