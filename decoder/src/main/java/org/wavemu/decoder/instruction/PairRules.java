package org.wavemu.decoder.instruction;

import static org.wavemu.decoder.target.Generation.GFX12;
import static org.wavemu.decoder.target.Generation.GFX12_5;

import java.util.Objects;
import org.wavemu.decoder.instruction.Encoding.Given;
import org.wavemu.decoder.target.Target;

/** The rules for the registers of a VOPD pair, whose halves share the ports of the VGPR banks. */
final class PairRules {
  private static final int BANKS = 4;

  private PairRules() {}

  static void check(Encoding out, Instruction first, Target target) {
    if (out.waveSize() != 32) {
      throw new AssemblyException(1, "VOPD pairs exist only in wave32");
    }
    Instruction second = Objects.requireNonNull(first.second());
    boolean isLong = first.format() == Format.VOPD3;
    // From gfx12, the second of two moves reads through another port.
    boolean moves = target.atLeast(GFX12) && isMove(first) && isMove(second);
    boolean exempt = moves || (isLong && (isUnchecked(first) || isUnchecked(second)));
    for (Given given : out.given(1)) {
      Operand y = given.operand();
      if (y == null || !y.isVector()) {
        continue;
      }
      if (given.role() == Role.DST) {
        Operand x = Objects.requireNonNull(out.given(0).getFirst().operand());
        checkDestinations(x, y, isLong, given.column());
      } else if (!exempt) {
        Role port = given.role();
        for (Operand x : first.operands()) {
          if (x.isVector() && x.role() == port) {
            checkSources(x, y, isLong || port != Role.SRC2 ? BANKS : 2, target, given.column());
          }
        }
      }
    }
  }

  private static boolean isUnchecked(Instruction half) {
    return half.name().equals("v_dot2acc_f32_bf16");
  }

  private static boolean isMove(Instruction half) {
    return half.name().equals("v_mov_b32");
  }

  private static void checkDestinations(Operand x, Operand y, boolean isLong, int column) {
    if (!isLong && x.index() % 2 == y.index() % 2) {
      throw new AssemblyException(
          column, "VOPD bank conflict: one destination must be even and the other odd");
    } else if (x.index() < y.index() + y.dwords() && y.index() < x.index() + x.dwords()) {
      throw new AssemblyException(column, "the destinations of a pair must not overlap");
    }
  }

  private static void checkSources(Operand x, Operand y, int banks, Target target, int column) {
    boolean shared = target.atLeast(GFX12_5) && x.index() == y.index() && x.dwords() == y.dwords();
    if (!shared && (banksOf(x, banks) & banksOf(y, banks)) != 0) {
      throw new AssemblyException(
          column,
          "VOPD bank conflict: %s and %s are both in bank %s of %s"
              .formatted(RegisterNames.text(x), RegisterNames.text(y), y.index() % banks, banks));
    }
  }

  private static int banksOf(Operand operand, int banks) {
    return 1 << (operand.index() % banks) | 1 << ((operand.index() + operand.dwords() - 1) % banks);
  }
}
