package org.wavemu.emulator.meaning.alu;

import org.wavemu.decoder.instruction.Extension;
import org.wavemu.decoder.instruction.Format;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Opcode;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.decoder.target.Generation;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;

/** Puts a result where its instruction says. */
final class Destinations {
  private Destinations() {}

  static void write(Sources in, Result result) {
    Lowering at = in.at();
    Gather dpp = in.dpp();
    for (int i = 0; i < result.dwords().size(); i++) {
      Operand destination = in.instruction().operand(Role.DST);
      Word value = i == 0 ? placed(in, destination, result) : result.dwords().get(i);
      at.write(destination, i, dpp == null ? value : dpp.written(value, destination, i));
    }
    Bit flag = result.flag();
    if (flag == null) {
      return;
    } else if (in.instruction().format().isScalarAlu()) {
      at.setScc(flag);
      return;
    }
    Wide mask = (dpp == null ? flag : flag.and(dpp.enabled())).and(at.active()).ballot();
    Operand destination = in.instruction().find(Role.SDST);
    if (destination != null && destination.kind() != Operand.Kind.NULL) {
      at.setLaneMask(destination.index(), mask);
    }
    if (result.toExec()) {
      at.setLaneMask(ScalarRegisters.EXEC_LO, mask);
    }
  }

  private static Word placed(Sources in, Operand destination, Result result) {
    Word value = result.half() ? result.word().and(0xffff) : result.word();
    if (in.instruction().extension() == Extension.SDWA && result.dwords().size() == 1) {
      return SdwaField.of(in.instruction().get(Modifier.DST_SEL)).insert(in, value);
    } else if (!result.half() || !destination.isVector()) {
      return value;
    } else if (destination.high()) {
      return in.destination().withField(16, 16, value);
    }
    return keepsHighHalf(in) ? in.destination().withField(0, 16, value) : value;
  }

  /**
   * Gfx8 clears it, gfx10 keeps it, and gfx9 keeps it in the opcodes that have only a long form.
   */
  private static boolean keepsHighHalf(Sources in) {
    Target target = in.at().target();
    Opcode opcode = in.instruction().opcode();
    return target.atLeast(Generation.GFX10)
        || (target.atLeast(Generation.GFX9)
            && opcode.format() == Format.VOP3
            && !opcode.mnemonic().contains("legacy"));
  }
}
