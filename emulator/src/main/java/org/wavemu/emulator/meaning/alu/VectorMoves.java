package org.wavemu.emulator.meaning.alu;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.lowering.Meaning;
import org.wavemu.emulator.lowering.RegisterLimits;
import org.wavemu.emulator.meaning.alu.Operation.Ternary;

/** The vector instructions that move data between lanes, or between registers that M0 chooses. */
final class VectorMoves {
  private VectorMoves() {}

  static @Nullable Meaning find(Mnemonic name) {
    return switch (name.operation()) {
      case "nop", "clrexcp", "pipeflush" -> _ -> {};
      case "mov" -> name.packed() ? VectorMoves::packedMove : null;
      case "readfirstlane" -> at -> readLane(at, Int.of(at.exec(), false).trailingZeros().max(0));
      case "readlane" -> at -> readLane(at, lane(at, source(at, 1)));
      case "writelane" -> VectorMoves::writeLane;
      case "swap" ->
          at -> swap(at, operand(at, Role.DST), operand(at, Role.SRC0), name.source().bits());
      case "swaprel" -> VectorMoves::swapIndexed;
      case "movrels" -> at -> moveIndexed(at, at.knownM0(), 0);
      case "movreld" -> at -> moveIndexed(at, 0, at.knownM0());
      case "movrelsd" -> at -> moveIndexed(at, at.knownM0(), at.knownM0());
      case "movrelsd_2" ->
          at -> moveIndexed(at, Indexed.sourceField(at), Indexed.destinationField(at));
      case "permlane16" -> at -> permuteRow(at, 0, uniformSelects(at));
      case "permlanex16" -> at -> permuteRow(at, 16, uniformSelects(at));
      case "permlane16_var" -> at -> permuteRow(at, 0, source(at, 1));
      case "permlanex16_var" -> at -> permuteRow(at, 16, source(at, 1));
      case "permlane64" -> VectorMoves::swapHalves;
      case "permlane16_swap" -> at -> swapRows(at, 16);
      case "permlane32_swap" -> at -> swapRows(at, 32);
      case "permlane_bcast" -> inGroups(VectorMoves::laneOfGroup);
      case "permlane_up" ->
          inGroups((lane, by, width) ->
              inGroup(lane, width).lessThanUnsigned(by).select(lane, lane.subtract(by)));
      case "permlane_down" ->
          inGroups((lane, by, width) ->
              by.lessThanUnsigned(width.subtract(inGroup(lane, width))).select(lane.add(by), lane));
      case "permlane_xor" -> inGroups(VectorMoves::butterfly);
      case "permlane_idx_gen" ->
          at -> write(at, laneOfGroup(at.laneId(), source(at, 0), source(at, 1)).shiftLeft(2));
      default -> null;
    };
  }

  private static void packedMove(Lowering at) {
    Sources selected = new Sources(at, at.instruction()).part(0);
    at.writeAll(operand(at, Role.DST), List.of(selected.word(0), selected.word(1)));
  }

  private static void readLane(Lowering at, Word lane) {
    write(at, data(at).shuffle(lane));
  }

  private static void writeLane(Lowering at) {
    Operand destination = operand(at, Role.DST);
    Bit chosen = at.laneId().equalTo(lane(at, source(at, 1)));
    at.writeInAllLanes(
        destination, 0, chosen.select(source(at, 0), at.readInAllLanes(destination, 0)));
  }

  private static void swap(Lowering at, Operand first, Operand second, int bits) {
    int firstOffset = first.high() ? 16 : 0;
    int secondOffset = second.high() ? 16 : 0;
    Word ofFirst = at.read(first, 0).shiftRight(firstOffset);
    Word ofSecond = at.read(second, 0).shiftRight(secondOffset);
    at.write(first, 0, at.read(first, 0).withField(firstOffset, bits, ofSecond));
    at.write(second, 0, at.read(second, 0).withField(secondOffset, bits, ofFirst));
  }

  private static void swapIndexed(Lowering at) {
    Operand first = RegisterLimits.indexed(at, operand(at, Role.DST), Indexed.destinationField(at));
    Operand second = RegisterLimits.indexed(at, operand(at, Role.SRC0), Indexed.sourceField(at));
    swap(at, first, second, 32);
  }

  /** A plain move, modifiers and all, between the indexed registers. */
  private static void moveIndexed(Lowering at, int sourceIndex, int destinationIndex) {
    Instruction move = at.instruction();
    List<Operand> operands =
        List.of(
            RegisterLimits.indexed(at, operand(at, Role.DST), destinationIndex),
            RegisterLimits.indexed(at, operand(at, Role.SRC0), sourceIndex));
    var in =
        new Sources(
            at,
            new Instruction(
                move.opcode(),
                move.format(),
                move.extension(),
                move.size(),
                operands,
                move.modifiers(),
                null));
    Destinations.write(in, Result.of(in.word(0)));
  }

  /** The 4-bit select of each lane of a row, from the 64 bits in sources 1 and 2. */
  private static Word uniformSelects(Lowering at) {
    Word lane = at.laneId();
    return lane.bit(3).select(source(at, 2), source(at, 1)).shiftRight(lane.and(7).shiftLeft(2));
  }

  /** The first two {@code op_sel} bits stand for DPP's fetch-inactive and bound control. */
  private static void permuteRow(Lowering at, int rowFlip, Word select) {
    int controls = at.instruction().get(Modifier.OP_SEL);
    Word lane = at.laneId().xor(rowFlip).withField(0, 4, select);
    var gather =
        Gather.of(at, lane, at.graph().bit(true), (controls & 1) != 0, (controls & 2) != 0);
    write(at, gather.written(gather.read(operand(at, Role.SRC0), 0), operand(at, Role.DST), 0));
  }

  private static void swapHalves(Lowering at) {
    if (at.lanes() == 64) {
      write(at, data(at).shuffle(at.laneId().xor(32)));
    }
  }

  /** Swaps the destination's upper lanes of each pair of blocks with the source's lower ones. */
  private static void swapRows(Lowering at, int blockSize) {
    Word first = at.readInAllLanes(operand(at, Role.DST), 0);
    Word second = data(at);
    Word partner = at.laneId().xor(blockSize);
    Bit lower = at.laneId().and(blockSize).equalTo(0);
    write(at, lower.select(first, second.shuffle(partner)));
    at.write(operand(at, Role.SRC0), 0, lower.select(first.shuffle(partner), second));
  }

  /**
   * A permute whose source lane follows from the lane, source 1, and the group width in source 2.
   */
  private static Meaning inGroups(Ternary<Word> sourceLane) {
    return at ->
        write(at, data(at).shuffle(sourceLane.apply(at.laneId(), source(at, 1), source(at, 2))));
  }

  private static Word inGroup(Word lane, Word width) {
    return lane.and(width.subtract(1));
  }

  private static Word laneOfGroup(Word lane, Word index, Word width) {
    return lane.subtract(inGroup(lane, width)).add(inGroup(index.and(63), width));
  }

  /** A lane may read from an earlier group, but not from a later one. */
  private static Word butterfly(Word lane, Word mask, Word width) {
    Word partner = lane.xor(mask);
    Word groupEnd = lane.subtract(inGroup(lane, width)).add(width);
    return partner.lessThanUnsigned(groupEnd).select(partner, lane);
  }

  private static Word lane(Lowering at, Word select) {
    return select.and(at.lanes() - 1);
  }

  private static Word data(Lowering at) {
    return at.readInAllLanes(operand(at, Role.SRC0), 0);
  }

  private static Word source(Lowering at, int n) {
    return at.read(operand(at, Role.source(n)), 0);
  }

  private static void write(Lowering at, Word value) {
    at.write(operand(at, Role.DST), 0, value);
  }

  private static Operand operand(Lowering at, Role role) {
    return at.instruction().operand(role);
  }
}
