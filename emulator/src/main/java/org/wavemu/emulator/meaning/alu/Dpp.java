package org.wavemu.emulator.meaning.alu;

import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.lowering.Refusal;

/** The lane patterns of DPP16 and DPP8. A row is 16 lanes, and a bank is four lanes of each row. */
final class Dpp {
  private static final int ROW_SHIFT_LEFT = 0x100;
  private static final int ROW_SHIFT_RIGHT = 0x110;
  private static final int ROW_ROTATE_RIGHT = 0x120;
  private static final int WAVE_SHIFT_LEFT = 0x130;
  private static final int WAVE_ROTATE_LEFT = 0x134;
  private static final int WAVE_SHIFT_RIGHT = 0x138;
  private static final int WAVE_ROTATE_RIGHT = 0x13c;
  private static final int ROW_MIRROR = 0x140;
  private static final int ROW_HALF_MIRROR = 0x141;
  private static final int ROW_BROADCAST_15 = 0x142;
  private static final int ROW_BROADCAST_31 = 0x143;
  private static final int ROW_SHARE = 0x150;
  private static final int ROW_XOR = 0x160;

  private Dpp() {}

  /** Where source 0 comes from, or null if the instruction has no DPP. */
  static @Nullable Gather of(Lowering at, Instruction instruction) {
    return switch (instruction.extension()) {
      case NONE, SDWA -> null;
      case DPP8 -> dpp8(at, instruction);
      case DPP16 -> dpp16(at, instruction);
    };
  }

  private static Gather dpp8(Lowering at, Instruction instruction) {
    Word source = withinGroup(at.laneId(), 3, instruction.get(Modifier.DPP8_SELECTS));
    return Gather.of(
        at, source, at.graph().bit(true), instruction.has(Modifier.FETCH_INACTIVE), true);
  }

  private static Gather dpp16(Lowering at, Instruction instruction) {
    int control = instruction.get(Modifier.DPP_CONTROL);
    long writing = 0;
    long inRange = 0;
    for (int lane = 0; lane < at.lanes(); lane++) {
      long row = instruction.get(Modifier.ROW_MASK) >> (lane / 16);
      long bank = instruction.get(Modifier.BANK_MASK) >> (lane % 16 / 4);
      writing |= (row & bank & 1) << lane;
      inRange |= hasSource(control, lane) ? 1L << lane : 0;
    }
    return Gather.of(
            at,
            sourceLane(control, at.laneId()),
            at.wide(inRange).laneBit(),
            instruction.has(Modifier.FETCH_INACTIVE),
            instruction.has(Modifier.BOUND_CTRL))
        .onlyIn(at.wide(writing).laneBit());
  }

  private static Word sourceLane(int control, Word lane) {
    if (control < ROW_SHIFT_LEFT) {
      return withinGroup(lane, 2, control);
    }
    int amount = control & 15;
    return switch (pattern(control)) {
      case ROW_SHIFT_LEFT -> lane.add(amount);
      case ROW_SHIFT_RIGHT -> lane.subtract(amount);
      case ROW_ROTATE_RIGHT -> lane.withField(0, 4, lane.subtract(amount));
      case WAVE_SHIFT_LEFT, WAVE_ROTATE_LEFT -> lane.add(1);
      case WAVE_SHIFT_RIGHT, WAVE_ROTATE_RIGHT -> lane.subtract(1);
      case ROW_MIRROR -> lane.xor(15);
      case ROW_HALF_MIRROR -> lane.xor(7);
      case ROW_BROADCAST_15 -> lane.and(~15).subtract(1);
      case ROW_BROADCAST_31 -> lane.constant(31);
      case ROW_SHARE -> lane.and(~15).or(amount);
      case ROW_XOR -> lane.xor(amount);
      default ->
          throw new Refusal(FaultKind.ILLEGAL_INSTRUCTION, "the DPP control is a reserved one");
    };
  }

  private static boolean hasSource(int control, int lane) {
    return switch (pattern(control)) {
      case ROW_SHIFT_LEFT -> lane % 16 + (control & 15) < 16;
      case ROW_SHIFT_RIGHT -> lane % 16 >= (control & 15);
      case WAVE_SHIFT_LEFT -> lane < 63;
      case WAVE_SHIFT_RIGHT -> lane > 0;
      case ROW_BROADCAST_15 -> lane > 15;
      case ROW_BROADCAST_31 -> lane > 31;
      default -> true;
    };
  }

  /** A control without its amount, if it has one. */
  private static int pattern(int control) {
    return control >= WAVE_SHIFT_LEFT && control < ROW_SHARE ? control : control & ~15;
  }

  /** Each lane of a group of {@code 2^bits} reads the one that its field of the selects names. */
  private static Word withinGroup(Word lane, int bits, int selects) {
    Word position = lane.field(0, bits).multiply(bits);
    return lane.withField(0, bits, lane.constant(selects).shiftRight(position));
  }
}
