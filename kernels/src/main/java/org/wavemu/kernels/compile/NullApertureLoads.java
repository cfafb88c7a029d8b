package org.wavemu.kernels.compile;

import static org.wavemu.decoder.target.Generation.GFX9;

import java.util.BitSet;
import java.util.List;
import org.wavemu.decoder.instruction.Decoder;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.kernels.object.CodeObject;

/**
 * Recognises a miscompile by LLVM 22. Before gfx9 the flat apertures are hidden arguments from code
 * object v5 on, and a function that is no kernel loads them through a null pointer. In v4 they come
 * from the queue, which works.
 */
final class NullApertureLoads {
  /** The flags for a build without the fault. Our headers test the macro. */
  static final List<String> CURE = List.of("-mcode-object-version=4", "-DWAVEMU_CODE_OBJECT_V4");

  private static final long PRIVATE_BASE = 0xc0;
  private static final long SHARED_BASE = 0xc4;

  private NullApertureLoads() {}

  static boolean occurIn(CodeObject object) {
    if (object.target().atLeast(GFX9)) {
      return false;
    }
    var decoder = new Decoder(object.target(), object.target().defaultWaveSize());
    byte[] image = object.imageAt(0);
    var nearNull = new BitSet();
    for (int pc = (int) object.codeStart(); pc < object.codeEnd(); ) {
      Instruction instruction = decoder.decode(image, pc);
      pc += instruction == null ? 4 : instruction.size();
      if (instruction != null && loadsThrough(nearNull, instruction)) {
        return true;
      }
    }
    return false;
  }

  /** Keeps track of the scalar pairs that hold one of the two addresses. */
  private static boolean loadsThrough(BitSet nearNull, Instruction instruction) {
    if (instruction.name().equals("s_load_b32")
        && nearNull.get(instruction.operand(Role.SBASE).index())) {
      return true;
    }
    Operand result = instruction.find(Role.DST);
    if (result != null && result.kind() == Operand.Kind.SGPR) {
      long value =
          instruction.name().equals("s_mov_b64") ? instruction.operand(Role.SRC0).bits() : 0;
      nearNull.set(result.index(), value == PRIVATE_BASE || value == SHARED_BASE);
    }
    return false;
  }
}
