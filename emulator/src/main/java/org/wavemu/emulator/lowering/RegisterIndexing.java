package org.wavemu.emulator.lowering;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX8;

import java.util.ArrayList;
import java.util.function.IntUnaryOperator;
import org.wavemu.decoder.instruction.Format;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;

/**
 * Moves an instruction's VGPR operands as the wave's mode asks, so that meanings and checks see the
 * registers really used: by gfx8's and gfx9's GPR index, and by gfx12.5's register banks.
 */
public final class RegisterIndexing {
  /** The bit of MODE that turns GPR indexing on. M0 then holds the index and four enables. */
  public static final int GPR_INDEX_ENABLE = 27;

  /** Where MODE holds the banks, two bits each: of the destination, then of sources 0 to 2. */
  public static final int BANKS = 12;

  private static final int DESTINATION = 3;

  private RegisterIndexing() {}

  static Instruction apply(Lowering at, Instruction instruction) {
    Target target = at.target();
    if (target.has(Feature.VGPRS_1024)) {
      int banks = at.mode() >> BANKS & 0xff;
      return banks == 0
          ? instruction
          : moved(instruction, field -> 256 * (banks >> (2 * ((field + 1) % 4)) & 3));
    }
    boolean indexable =
        target.atLeast(GFX8) && target.before(GFX10) && instruction.format().isVectorAlu();
    if (indexable && (at.mode() >> GPR_INDEX_ENABLE & 1) != 0) {
      int m0 = at.knownM0();
      return moved(instruction, field -> (m0 >> (12 + field) & 1) * (m0 & 0xff));
    }
    return instruction;
  }

  private static Instruction moved(Instruction instruction, IntUnaryOperator distanceOfField) {
    var operands = new ArrayList<Operand>();
    for (Operand operand : instruction.operands()) {
      int field = operand.kind() == Operand.Kind.VGPR ? field(instruction, operand.role()) : -1;
      operands.add(
          field < 0
              ? operand
              : operand.withIndex(operand.index() + distanceOfField.applyAsInt(field)));
    }
    Instruction second = instruction.second();
    return new Instruction(
        instruction.opcode(),
        instruction.format(),
        instruction.extension(),
        instruction.size(),
        operands,
        instruction.modifiers(),
        second == null ? null : moved(second, distanceOfField));
  }

  /** Which of the four settings moves an operand, or -1 for none. */
  private static int field(Instruction instruction, Role role) {
    boolean buffer = instruction.format() == Format.MUBUF || instruction.format() == Format.MTBUF;
    return switch (role) {
      case SRC0, ADDRESS -> 0;
      case SRC1 -> 1;
      case DATA0 -> buffer ? DESTINATION : 1;
      case SRC2 -> instruction.name().contains("mac_") ? DESTINATION : 2;
      case DATA1 -> 2;
      case DST -> DESTINATION;
      default -> -1;
    };
  }
}
