package org.wavemu.emulator.meaning.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.emulator.access.Update;
import org.wavemu.emulator.floats.FloatFormat;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;

/** Loads, stores and atomics between registers and memory, the same for every family. */
final class Transfers {
  private Transfers() {}

  static void load(Lowering at, Addressing addressing, OpcodeName name) {
    int bytes = name.bytes();
    List<Word> dwords = addressing.place(at, bytes).load(bytes);
    if (name.signed()) {
      dwords = List.of(dwords.getFirst().signedField(0, 8 * bytes));
    }
    if (name.has("d16")) {
      dwords = List.of(Operands.withHalf(at, 0, name.has("hi"), dwords.getFirst()));
    }
    deliverLoaded(at, dwords);
  }

  /** A load with no destination register writes LDS. */
  static void deliverLoaded(Lowering at, List<Word> dwords) {
    if (at.instruction().has(Role.DST)) {
      Operands.deliver(at, dwords);
    } else {
      LdsCopies.deliverAtM0(at, dwords);
    }
  }

  static void store(Lowering at, Addressing addressing, OpcodeName name) {
    int bytes = name.bytes();
    List<Word> data = Operands.dwords(at, Role.DATA0).subList(0, Math.ceilDiv(bytes, 4));
    if (name.has("hi")) {
      data = List.of(data.getFirst().shiftRight(16));
    }
    addressing.place(at, bytes).store(bytes, data);
  }

  /** An atomic whose operation is named like {@code add_u32}. */
  static void atomic(Lowering at, Addressing addressing, String operation, int bytes) {
    var data = new ArrayList<>(Operands.dwords(at, Role.DATA0));
    // Unlike its successor ds_cmpstore, ds_cmpst has the expected value first.
    boolean reversed = operation.startsWith("cmpst_");
    data.addAll(reversed ? 0 : data.size(), Operands.dwords(at, Role.DATA1));
    boolean returns = at.instruction().has(Role.DST);
    Operands.deliver(
        at, addressing.place(at, bytes).update(bytes, update(at, operation), data, returns));
  }

  static boolean isUpdate(String operation) {
    return FloatUpdate.formatOf(operation) != null || IntegerUpdate.named(operation) != null;
  }

  static Update update(Lowering at, String operation) {
    FloatFormat format = FloatUpdate.formatOf(operation);
    return format != null
        ? FloatUpdate.named(at, operation, format)
        : Objects.requireNonNull(IntegerUpdate.named(operation));
  }

  /** Moves those of 32 consecutive registers whose bits are set in M0. */
  static void block(Lowering at, Addressing addressing, boolean loads) {
    Operand registers = at.instruction().operand(loads ? Role.DST : Role.DATA0);
    var loaded = new TreeMap<Integer, Word>();
    for (int rest = at.knownM0(); rest != 0; rest &= rest - 1) {
      int dword = Integer.numberOfTrailingZeros(rest);
      int offset = at.instruction().get(Modifier.OFFSET) + 4 * dword;
      Place place =
          addressing == Addressing.SCRATCH
              ? FlatAddresses.scratch(at, 4, offset)
              : FlatAddresses.global(at, 4, offset);
      if (loads) {
        loaded.put(dword, place.load(4).getFirst());
      } else {
        place.store(4, List.of(at.read(registers, dword)));
      }
    }
    loaded.forEach((dword, value) -> at.write(registers, dword, value));
  }
}
