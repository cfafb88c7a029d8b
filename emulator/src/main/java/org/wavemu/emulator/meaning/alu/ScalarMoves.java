package org.wavemu.emulator.meaning.alu;

import java.util.Objects;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.lowering.Meaning;
import org.wavemu.emulator.lowering.RegisterLimits;

/** The scalar instructions that write EXEC, or a register that M0 chooses. */
final class ScalarMoves {
  private ScalarMoves() {}

  static @Nullable Meaning find(Mnemonic name) {
    String operation = name.operation();
    boolean saves = operation.endsWith("_saveexec");
    if (saves || operation.endsWith("_wrexec")) {
      BinaryOperator<Int> logic =
          BitOperations.logic(operation.substring(0, operation.lastIndexOf('_')));
      return logic == null ? null : at -> updateExec(at, name.source(), logic, saves);
    }
    return switch (operation) {
      case "movrels" -> at -> move(at, at.knownM0(), 0);
      case "movreld" -> at -> move(at, 0, at.knownM0());
      case "movrelsd_2" -> at -> move(at, Indexed.sourceField(at), Indexed.destinationField(at));
      default -> null;
    };
  }

  private static void updateExec(
      Lowering at, DataType type, BinaryOperator<Int> logic, boolean savesOld) {
    var in = new Sources(at, at.instruction());
    Word high = type.bits() == 64 ? at.scalar(ScalarRegisters.EXEC_HI) : null;
    var old = new Int(at.scalar(ScalarRegisters.EXEC_LO), high, false);
    Result updated = logic.apply(in.integer(0, type), old).as(type).flaggedIfNonzero();
    Destinations.write(
        in, savesOld ? old.as(type).withFlag(Objects.requireNonNull(updated.flag())) : updated);
    for (int i = 0; i < updated.dwords().size(); i++) {
      at.setScalar(ScalarRegisters.EXEC_LO + i, updated.dwords().get(i));
    }
  }

  private static void move(Lowering at, int sourceIndex, int destinationIndex) {
    Operand source = RegisterLimits.indexed(at, at.instruction().operand(Role.SRC0), sourceIndex);
    Operand destination =
        RegisterLimits.indexed(at, at.instruction().operand(Role.DST), destinationIndex);
    at.writeAll(destination, at.readAll(source));
  }
}
