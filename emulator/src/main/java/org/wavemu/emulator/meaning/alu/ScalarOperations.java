package org.wavemu.emulator.meaning.alu;

import static org.wavemu.emulator.meaning.alu.IntegerOperations.addWithCarry;
import static org.wavemu.emulator.meaning.alu.IntegerOperations.none;
import static org.wavemu.emulator.meaning.alu.IntegerOperations.subtractWithBorrow;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;

/** The integer operations that only the scalar unit has, or that set SCC in a way of their own. */
record ScalarOperations(DataType type) {
  static @Nullable Operation find(Mnemonic name) {
    return new ScalarOperations(name.source()).find(name.operation());
  }

  private @Nullable Operation find(String operation) {
    return switch (operation) {
      case "add", "addk" ->
          type.signed()
              ? ScalarOperations::addSigned
              : in -> addWithCarry(in.word(0), in.word(1), none(in));
      case "sub" ->
          type.signed()
              ? ScalarOperations::subtractSigned
              : in -> subtractWithBorrow(in.word(0), in.word(1), none(in));
      case "addc" -> in -> addWithCarry(in.word(0), in.word(1), in.at().scc());
      case "subb" -> in -> subtractWithBorrow(in.word(0), in.word(1), in.at().scc());
      case "lshl1_add" -> in -> shiftAdd(in, 1);
      case "lshl2_add" -> in -> shiftAdd(in, 2);
      case "lshl3_add" -> in -> shiftAdd(in, 3);
      case "lshl4_add" -> in -> shiftAdd(in, 4);
      case "min" ->
          in ->
              source(in, 0)
                  .min(source(in, 1))
                  .as(type)
                  .withFlag(source(in, 0).lessThan(source(in, 1)));
      case "max" ->
          in ->
              source(in, 0)
                  .max(source(in, 1))
                  .as(type)
                  .withFlag(source(in, 0).lessThan(source(in, 1)).not());
      case "abs" -> in -> absolute(in.word(0));
      case "absdiff" -> in -> absolute(in.word(0).subtract(in.word(1)));
      case "cselect" -> in -> source(in, 0).when(in.at().scc(), source(in, 1)).as(type);
      case "cmov", "cmovk" -> in -> source(in, 0).when(in.at().scc(), destination(in)).as(type);
      case "sext" -> in -> Result.of(type.element(in.word(0), 0));
      case "bcnt0" -> in -> Result.of(source(in, 0).not().bitCount()).flaggedIfNonzero();
      case "bcnt1" -> in -> Result.of(source(in, 0).bitCount()).flaggedIfNonzero();
      case "ff0" -> in -> Result.of(source(in, 0).not().trailingZeros());
      case "bitset0" -> in -> destination(in).and(bit(destination(in), in.word(0)).not()).as(type);
      case "bitset1" -> in -> destination(in).or(bit(destination(in), in.word(0))).as(type);
      case "bitcmp0" -> in -> Result.condition(isClear(source(in, 0), in.word(1)), false);
      case "bitcmp1" -> in -> Result.condition(isClear(source(in, 0), in.word(1)).not(), false);
      case "wqm" ->
          in ->
              anyInQuad(source(in, 0))
                  .multiply(source(in, 0).constant(15))
                  .as(type)
                  .flaggedIfNonzero();
      case "quadmask" -> in -> quadMask(in).flaggedIfNonzero();
      case "bitreplicate" ->
          in ->
              Result.packed(
                  2, PackedBits.unpack(1, 32, in.dwords(0)).stream().map(Word::negate).toList());
      case "pack_ll" -> in -> pack(in, 0, 0);
      case "pack_lh" -> in -> pack(in, 0, 16);
      case "pack_hl" -> in -> pack(in, 16, 0);
      case "pack_hh" -> in -> pack(in, 16, 16);
      default -> null;
    };
  }

  private static Result addSigned(Sources in) {
    Word sum = in.word(0).add(in.word(1));
    return Result.of(sum).withFlag(sum.xor(in.word(0)).and(sum.xor(in.word(1))).lessThan(0));
  }

  private static Result subtractSigned(Sources in) {
    Word difference = in.word(0).subtract(in.word(1));
    return Result.of(difference)
        .withFlag(difference.xor(in.word(0)).and(in.word(0).xor(in.word(1))).lessThan(0));
  }

  private static Result shiftAdd(Sources in, int count) {
    Wide sum = in.word(0).zeroExtend().shiftLeft(count).add(in.word(1).zeroExtend());
    return Result.of(sum.low()).withFlag(sum.high().notEqualTo(0));
  }

  private static Result absolute(Word value) {
    return Result.of(value.max(value.negate())).flaggedIfNonzero();
  }

  private static Int bit(Int sibling, Word index) {
    return sibling.constant(1).shiftLeft(index);
  }

  private static Bit isClear(Int value, Word index) {
    return value.and(bit(value, index)).equalTo(value.constant(0));
  }

  /** Sets the lowest of each four bits if any of them is set, and clears the others. */
  private static Int anyInQuad(Int mask) {
    Int pairs = mask.or(mask.shiftRight(mask.low().constant(1)));
    return pairs
        .or(pairs.shiftRight(mask.low().constant(2)))
        .and(mask.constant(0x1111111111111111L));
  }

  private Result quadMask(Sources in) {
    List<Word> quads =
        PackedBits.unpack(4, type.bits() / 4, anyInQuad(source(in, 0)).as(type).dwords());
    return new Int(PackedBits.pack(1, quads).getFirst(), null, false).as(type);
  }

  private static Result pack(Sources in, int lowFrom, int highFrom) {
    return Result.packed(
        16, List.of(in.word(0).shiftRight(lowFrom), in.word(1).shiftRight(highFrom)));
  }

  private Int source(Sources in, int n) {
    return in.integer(n, type);
  }

  private Int destination(Sources in) {
    return type.bits() == 64
        ? Int.of(in.at().readWide(in.instruction().operand(Role.DST)), false)
        : new Int(in.destination(), null, false);
  }
}
