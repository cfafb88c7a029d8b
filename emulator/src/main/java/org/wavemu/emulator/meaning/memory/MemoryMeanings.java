package org.wavemu.emulator.meaning.memory;

import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Opcode;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.lowering.Meaning;

/**
 * Finds the meaning of a memory instruction. Its name is regular enough to say it all: the family
 * gives the {@link Addressing}, and the other words what is done there.
 */
public final class MemoryMeanings {
  /** Every cache is coherent here, so an instruction with one of these words has nothing to do. */
  private static final Set<String> CACHE_CONTROL =
      Set.of("inv", "invl2", "wb", "wbl2", "wbinv", "wbinvl1", "discard", "prefetch", "atc", "nop");

  private MemoryMeanings() {}

  /** The meaning of an opcode, or null if it has none. */
  public static @Nullable Meaning find(Opcode opcode) {
    OpcodeName name = OpcodeName.of(opcode);
    if (!Collections.disjoint(name.words(), CACHE_CONTROL)) {
      return MemoryMeanings::readOperands;
    }
    return switch (opcode.format()) {
      case SMEM -> scalar(name);
      case DS -> dataShare(name);
      case MUBUF, MTBUF -> buffer(name);
      case FLAT -> transfer(Addressing.FLAT, name);
      case GLOBAL -> vector(Addressing.GLOBAL, name);
      case SCRATCH -> vector(Addressing.SCRATCH, name);
      default -> name.has("tensor") ? at -> TensorCopy.lower(at, name.has("load")) : null;
    };
  }

  /** The registers must still exist, and have arrived. */
  private static void readOperands(Lowering at) {
    at.instruction().operands().forEach(at::readAll);
  }

  private static @Nullable Meaning scalar(OpcodeName name) {
    if (name.has("buffer")) {
      return transfer(Addressing.SCALAR_BUFFER, name);
    }
    return transfer(name.has("scratch") ? Addressing.SCALAR_SCRATCH : Addressing.SCALAR, name);
  }

  private static @Nullable Meaning dataShare(OpcodeName name) {
    String operation = name.after("ds", "rtn", "src2", "atomic");
    if (name.has("2addr")) {
      return at -> DataShare.twoAddresses(at, name);
    } else if (name.has("gws")) {
      var signal = GlobalDataShare.Signal.valueOf(name.after("gws").toUpperCase(Locale.ROOT));
      return at -> GlobalDataShare.signal(at, signal);
    } else if (name.has("src2")) {
      return at -> DataShare.withOperandInLds(at, operation, name.bytes());
    } else if (name.has("load") || name.has("store") || Transpose.isNamed(name)) {
      return transfer(Addressing.LDS, name);
    }
    return switch (operation) {
      case "swizzle_b32" -> LaneExchanges::swizzle;
      case "permute_b32" -> LaneExchanges::scatter;
      case "bpermute_b32", "bpermute_fi_b32" -> at -> LaneExchanges.gather(at, name.has("fi"));
      case "append" -> at -> DataShare.count(at, IntegerUpdate.ADD);
      case "consume" -> at -> DataShare.count(at, IntegerUpdate.SUBTRACT);
      case "async_barrier_arrive_b64" -> at -> DataShare.arrive(Addressing.LDS.place(at, 8));
      case "ordered_count", "add_gs_reg", "sub_gs_reg" -> null;
      default -> atomic(Addressing.LDS, operation, name);
    };
  }

  private static @Nullable Meaning buffer(OpcodeName name) {
    if (name.has("store") && name.has("lds")) {
      return LdsCopies::storeFromM0;
    }
    if (name.has("format")) {
      return name.has("load")
          ? at -> FormattedTransfers.of(at, name).load()
          : at -> FormattedTransfers.of(at, name).store();
    }
    return transfer(Addressing.BUFFER, name);
  }

  private static @Nullable Meaning vector(Addressing addressing, OpcodeName name) {
    if (name.has("block")) {
      return at -> Transfers.block(at, addressing, name.has("load"));
    } else if (name.has("async")) {
      return name.has("load")
          ? at -> LdsCopies.loadAsync(at, name.bytes())
          : at -> LdsCopies.storeAsync(at, name.bytes());
    }
    return transfer(addressing, name);
  }

  private static @Nullable Meaning transfer(Addressing addressing, OpcodeName name) {
    if (Transpose.isNamed(name)) {
      return at -> Transpose.load(at, addressing, name);
    } else if (name.has("load")) {
      return at -> Transfers.load(at, addressing, name);
    } else if (name.has("store")) {
      return at -> Transfers.store(at, addressing, name);
    }
    return name.has("atomic") ? atomic(addressing, name.after("atomic"), name) : null;
  }

  private static @Nullable Meaning atomic(Addressing addressing, String update, OpcodeName name) {
    return Transfers.isUpdate(update)
        ? at -> Transfers.atomic(at, addressing, update, name.bytes())
        : null;
  }
}
