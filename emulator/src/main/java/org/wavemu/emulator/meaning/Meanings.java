package org.wavemu.emulator.meaning;

import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Opcode;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.lowering.Meaning;
import org.wavemu.emulator.lowering.Refusal;
import org.wavemu.emulator.meaning.alu.AluMeanings;
import org.wavemu.emulator.meaning.control.Control;
import org.wavemu.emulator.meaning.matrix.MatrixInstructions;
import org.wavemu.emulator.meaning.memory.MemoryMeanings;

/** Finds an instruction's meaning. A family's classes are loaded only when a kernel uses it. */
public final class Meanings {
  private Meanings() {}

  /** Lowers the instruction at hand, or refuses it if it has no meaning. */
  public static void lower(Lowering at) {
    if (Control.skips(at)) {
      return;
    }
    Opcode opcode = at.instruction().opcode();
    Meaning meaning = find(opcode);
    if (meaning == null) {
      throw Refusal.unsupported(opcode.mnemonic());
    }
    CoverageLog.reached(at.target(), at.instruction());
    meaning.lower(at);
  }

  /** The meaning of an opcode, or null if it has none. */
  public static @Nullable Meaning find(Opcode opcode) {
    Meaning control = Control.find(opcode.name());
    if (control != null) {
      return control;
    }
    return switch (opcode.format()) {
      case SOP1, SOP2, SOPK, SOPC, SOPP -> AluMeanings.find(opcode);

      case VOP1, VOP2, VOPC, VOP3, VOP3P, VOPD, VOPD3 -> {
        Meaning matrix = MatrixInstructions.find(opcode);
        yield matrix != null ? matrix : AluMeanings.find(opcode);
      }

      case SMEM, DS, MUBUF, MTBUF, FLAT, GLOBAL, SCRATCH, MIMG -> MemoryMeanings.find(opcode);

      case VINTRP, VINTERP, LDSDIR, EXP -> null;
    };
  }
}
