package org.wavemu.emulator.meaning.alu;

import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.meaning.alu.Operation.Ternary;

/** Moves, logic, shifts and bit counts, scalar, vector and packed, in every width. */
record BitOperations(DataType type, boolean scalar) {
  static @Nullable Operation find(Mnemonic name) {
    return new BitOperations(name.source(), name.scalar()).find(name.operation());
  }

  /** The function of two values that an operation names, or null if it names none. */
  static @Nullable BinaryOperator<Int> logic(String operation) {
    return switch (operation) {
      case "and" -> Int::and;
      case "or" -> Int::or;
      case "xor" -> Int::xor;
      case "nand" -> (a, b) -> a.and(b).not();
      case "nor" -> (a, b) -> a.or(b).not();
      case "xnor" -> (a, b) -> a.xor(b).not();
      case "and_not0" -> (a, b) -> a.not().and(b);
      case "and_not1" -> (a, b) -> a.and(b.not());
      case "or_not0" -> (a, b) -> a.not().or(b);
      case "or_not1" -> (a, b) -> a.or(b.not());
      default -> null;
    };
  }

  private @Nullable Operation find(String operation) {
    BinaryOperator<Int> logic = logic(operation);
    if (logic != null) {
      return tested(in -> logic.apply(source(in, 0), source(in, 1)));
    }
    return switch (operation) {
      case "mov", "movk", "accvgpr_read", "accvgpr_write", "accvgpr_mov" ->
          in -> source(in, 0).as(type);
      case "cndmask" -> in -> source(in, 1).when(in.condition(2), source(in, 0)).as(type);
      case "not" -> tested(in -> source(in, 0).not());
      case "lshl" -> tested(in -> source(in, 0).shiftLeft(count(in, 1)));
      case "lshr", "ashr" -> tested(in -> source(in, 0).shiftRight(count(in, 1)));
      case "lshlrev" -> tested(in -> source(in, 1).shiftLeft(count(in, 0)));
      case "lshrrev", "ashrrev" -> tested(in -> source(in, 1).shiftRight(count(in, 0)));
      case "bfe" ->
          tested(in ->
              source(in, 0).field(count(in, 1), scalar ? in.word(1).field(16, 7) : count(in, 2)));
      case "bfm" -> in -> ones(in, count(in, 0)).shiftLeft(count(in, 1)).as(type);
      case "bfi" -> words((mask, inserted, base) -> inserted.and(mask).or(base.andNot(mask)));
      case "brev", "bfrev" -> in -> source(in, 0).reverse().as(type);
      case "and_or" -> words((a, b, c) -> a.and(b).or(c));
      case "or3" -> words((a, b, c) -> a.or(b).or(c));
      case "xor3" -> words((a, b, c) -> a.xor(b).xor(c));
      case "lshl_or" -> words((a, count, b) -> a.shiftLeft(count.and(31)).or(b));
      case "alignbit" -> words((high, low, count) -> align(high, low, count.and(31)));
      case "alignbyte" -> words((high, low, count) -> align(high, low, count.and(3).shiftLeft(3)));
      case "bitop2", "bitop3" ->
          in -> truthTable(in, in.instruction().get(Modifier.BITOP3), 0).as(type);
      case "bcnt" -> in -> Result.of(in.word(0).bitCount().add(in.word(1)));
      case "mbcnt_lo" -> in -> countBelowLane(in, in.at().laneId());
      case "mbcnt_hi" -> in -> countBelowLane(in, in.at().laneId().subtract(32));
      case "clz" -> in -> Result.of(source(in, 0).leadingZeros());
      case "ctz" -> in -> Result.of(source(in, 0).trailingZeros());
      case "cls" ->
          in ->
              Result.of(
                  source(in, 0)
                      .xor(source(in, 0).shiftRight(in.at().word(type.bits() - 1)))
                      .leadingZeros());
      case "prng" -> in -> Result.of(SmallFloatConversions.nextRandom(in.word(0)));
      default -> null;
    };
  }

  private static Word align(Word high, Word low, Word count) {
    return count.node().isConstant()
        ? new Wide(low, high).shiftRight(count).low()
        : low.shiftRight(count).or(high.shiftLeft(1).shiftLeft(count.xor(31)));
  }

  /** The function of sources {@code n} to 2 with this table. It reads none that it ignores. */
  private Int truthTable(Sources in, int table, int n) {
    if (n == 3) {
      return constant(in, -(table & 1));
    }
    int rows = 4 >> n;
    int all = (1 << rows) - 1;
    int ifClear = table & all;
    int ifSet = table >> rows & all;
    // The dual form has no third source, which counts as zero.
    if (ifSet == ifClear || !in.instruction().has(Role.source(n))) {
      return truthTable(in, ifClear, n + 1);
    }
    Int x = source(in, n);
    Int set = truthTable(in, ifSet, n + 1);
    Int clear = truthTable(in, ifClear, n + 1);
    if (ifSet == (ifClear ^ all)) {
      return x.xor(clear);
    }
    // A term that one side implies needs no x, which keeps it defined where x is not.
    Int whereSet = (ifSet & ~ifClear) == 0 ? set : x.and(set);
    Int whereClear = (ifClear & ~ifSet) == 0 ? clear : x.not().and(clear);
    return whereSet.or(whereClear);
  }

  private static Result countBelowLane(Sources in, Word position) {
    Word below = position.constant(1).shiftLeft(position.max(0)).subtract(1);
    Word mask = position.lessThan(32).select(below, position.constant(-1));
    return Result.of(in.word(0).and(mask).bitCount().add(in.word(1)));
  }

  private Int ones(Sources in, Word count) {
    return constant(in, -1).shiftLeft(count).not();
  }

  private Int constant(Sources in, int value) {
    var narrow = new Int(in.at().word(value), null, true);
    return type.bits() == 64 ? narrow.widened() : narrow;
  }

  private Int source(Sources in, int n) {
    return in.integer(n, type);
  }

  private Word count(Sources in, int n) {
    return (type.bits() == 16 ? in.half(n) : in.word(n)).and(type.bits() - 1);
  }

  /** The scalar form of these sets SCC if its result is not zero. */
  private Operation tested(Function<Sources, Int> operation) {
    return in -> {
      Result result = operation.apply(in).as(type);
      return scalar ? result.flaggedIfNonzero() : result;
    };
  }

  private static Operation words(Ternary<Word> operation) {
    return in -> Result.of(operation.apply(in.word(0), in.word(1), in.word(2)));
  }
}
