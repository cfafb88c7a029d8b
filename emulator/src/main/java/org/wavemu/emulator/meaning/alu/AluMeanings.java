package org.wavemu.emulator.meaning.alu;

import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Opcode;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.lowering.Meaning;
import org.wavemu.emulator.lowering.Refusal;

/**
 * Finds the meaning of a scalar or vector ALU instruction, and wraps it in operand fetch, packing,
 * dual issue and result writing.
 *
 * <p>Each family is a {@code switch} on a {@linkplain Mnemonic#operation operation}, so one line
 * serves every type, both units and the packed form, and only the lines in use are ever linked.
 */
public final class AluMeanings {
  private AluMeanings() {}

  /** The meaning of an opcode, or null if it is no arithmetic. */
  public static @Nullable Meaning find(Opcode opcode) {
    Mnemonic name = Mnemonic.parse(opcode.name());
    Meaning move = name.scalar() ? ScalarMoves.find(name) : VectorMoves.find(name);
    if (move != null) {
      return move;
    }
    Operation operation = operation(name);
    return operation == null ? null : at -> lower(at, operation);
  }

  private static void lower(Lowering at, Operation operation) {
    var in = new Sources(at, at.instruction());
    Result result = operation.apply(in);
    Instruction second = at.instruction().second();
    if (second != null) {
      // Both halves of a dual issue read before either writes.
      Operation other = operation(Mnemonic.parse(second.name()));
      if (other == null) {
        throw Refusal.unsupported(second.opcode().mnemonic());
      }
      var otherIn = new Sources(at, second);
      Destinations.write(otherIn, other.apply(otherIn));
    }
    Destinations.write(in, result);
  }

  private static @Nullable Operation operation(Mnemonic name) {
    Operation element = name.types().isEmpty() ? null : element(name);
    if (element == null || !name.packed()) {
      return element;
    }
    return in -> Result.pair(element.apply(in.part(0)), element.apply(in.part(1)));
  }

  private static @Nullable Operation element(Mnemonic name) {
    String operation = name.operation();
    if (operation.startsWith("cmp")) {
      return Comparisons.find(name);
    } else if (operation.startsWith("cvt")) {
      return SmallFloatConversions.covers(name)
          ? SmallFloatConversions.find(name)
          : Conversions.find(name);
    } else if (operation.startsWith("dot")) {
      return DotProducts.find(name);
    } else if (name.source().isFloat()) {
      return FloatOperations.find(name);
    }
    Operation found = name.scalar() ? ScalarOperations.find(name) : null;
    found = found != null ? found : BitOperations.find(name);
    found = found != null ? found : IntegerOperations.find(name);
    return found != null ? found : ByteOperations.find(name);
  }
}
