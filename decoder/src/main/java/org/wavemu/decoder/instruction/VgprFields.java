package org.wavemu.decoder.instruction;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.wavemu.decoder.instruction.Operand.Kind;

/**
 * The four groups of VGPR operands that a wave's mode can move: by the GPR index of gfx8 and gfx9,
 * and by the register banks of gfx12.5. Groups 0 to 2 are the sources, and 3 is the destination.
 */
public final class VgprFields {
  /** The registers that an operand's field can name. */
  static final int BANK_SIZE = 256;

  private static final int DESTINATION = 3;

  private VgprFields() {}

  /**
   * An instruction with its VGPRs in the banks that the operand of {@code s_set_vgpr_msb} names.
   */
  public static Instruction inBanks(Instruction instruction, int banks) {
    return banks == 0
        ? instruction
        : moved(instruction, group -> BANK_SIZE * (banks >> (2 * group) & 3));
  }

  /** The banks after an instruction, as a listing follows them: a branch returns them to zero. */
  public static int banksAfter(Instruction instruction, int banks) {
    String name = instruction.name();
    if (name.equals("s_set_vgpr_msb")) {
      return instruction.get(Modifier.SIMM16) & 0xff;
    }
    boolean ends =
        banks != 0
            && instruction.format().isScalarAlu()
            && name.matches("s_(c?branch|endpgm|code_end|setpc|add_pc).*");
    return ends ? 0 : banks;
  }

  /** An instruction with each group's VGPRs moved up by some distance. */
  public static Instruction moved(Instruction instruction, IntUnaryOperator distanceOfGroup) {
    List<Operand> operands = new ArrayList<>();
    for (Operand operand : instruction.operands()) {
      int group = operand.kind() == Kind.VGPR ? group(instruction, operand.role()) : -1;
      int distance = group < 0 ? 0 : distanceOfGroup.applyAsInt(group);
      operands.add(operand.withIndex(operand.index() + distance));
    }
    Instruction second = instruction.second();
    return new Instruction(
        instruction.opcode(),
        instruction.format(),
        instruction.extension(),
        instruction.size(),
        List.copyOf(operands),
        instruction.modifiers(),
        second == null ? null : moved(second, distanceOfGroup));
  }

  /** The group of an operand, or -1 for a scale, which never moves. */
  private static int group(Instruction instruction, Role role) {
    Format format = instruction.format();
    Row row = instruction.opcode().row();
    if (row.name().contains("_ld_scale")) {
      return -1;
    }
    boolean inResultField =
        format == Format.MUBUF || format == Format.MTBUF || row.signature().startsWith("<-lds");
    return switch (role) {
      case SRC0, ADDRESS -> 0;
      case SRC1 -> 1;
      case DATA0 -> inResultField ? DESTINATION : 1;
      case SRC2 -> row.signature().endsWith(",dst") ? DESTINATION : 2;
      case DATA1 -> 2;
      case DST -> DESTINATION;
      default -> -1;
    };
  }
}
