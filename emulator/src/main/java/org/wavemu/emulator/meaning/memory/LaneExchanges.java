package org.wavemu.emulator.meaning.memory;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX12;
import static org.wavemu.decoder.target.Generation.GFX9;

import java.util.Arrays;
import java.util.List;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.emulator.lanes.Effect;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/** The DS instructions that move words between lanes and touch no memory. */
final class LaneExchanges {
  private static final int FFT = 0xe000;
  private static final int ROTATE = 0xc000;
  private static final int QUADS = 0x8000;
  private static final int NO_LANE = -1;

  private LaneExchanges() {}

  static void swizzle(Lowering at) {
    Word source = swizzleSource(at, at.instruction().get(Modifier.OFFSET));
    Word value = Operands.word(at, Role.ADDRESS);
    deliver(at, orZeroIfInactive(at, value).shuffle(inOwnHalf(at, source)));
  }

  private static Word swizzleSource(Lowering at, int pattern) {
    Word lane = at.laneId();
    int mask = pattern & 31;
    boolean hasFftAndRotate = at.target().atLeast(GFX9);
    if (pattern >= FFT && hasFftAndRotate) {
      return lane.reverse().shiftRight(27).shiftRight(Integer.bitCount(mask)).or(lane.and(mask));
    } else if (pattern >= ROTATE && hasFftAndRotate) {
      int distance = (pattern >> 5 & 31) * ((pattern & 0x400) == 0 ? 1 : -1);
      return lane.and(mask).or(lane.add(distance).and(~mask));
    } else if (pattern >= QUADS) {
      return lane.and(~3).or(at.word(pattern).shiftRight(lane.and(3).shiftLeft(1)).and(3));
    }
    return lane.and(mask).or(pattern >> 5 & 31).xor(pattern >> 10 & 31);
  }

  /** Each lane reads the lane that its address names. */
  static void gather(Lowering at, boolean fromInactiveLanes) {
    Operand data = at.instruction().operand(Role.DATA0);
    Word values =
        fromInactiveLanes ? at.readInAllLanes(data, 0) : orZeroIfInactive(at, at.read(data, 0));
    deliver(at, values.shuffle(namedLane(at)));
  }

  /** Each lane writes to the lane that its address names. */
  static void scatter(Lowering at) {
    Word targets = at.active().select(namedLane(at), at.word(NO_LANE));
    int lanes = at.lanes();
    Effect invert = (inputs, results) -> new Invert(inputs[0], results[0], lanes);
    Word sources = at.graph().perform(invert, List.of(targets.row()), 1, true).getFirst();
    Word value = Operands.word(at, Role.DATA0).shuffle(sources);
    deliver(at, sources.equalTo(NO_LANE).select(at.word(0), value));
  }

  private static Word namedLane(Lowering at) {
    Word address = Operands.word(at, Role.ADDRESS).add(at.instruction().get(Modifier.OFFSET));
    Word lane = address.shiftRight(2).and(at.lanes() - 1);
    boolean inHalves = at.target().atLeast(GFX10) && at.target().before(GFX12);
    return inHalves ? inOwnHalf(at, lane) : lane;
  }

  private static Word inOwnHalf(Lowering at, Word lane) {
    return lane.and(31).or(at.laneId().and(at.lanes() - 32));
  }

  private static Word orZeroIfInactive(Lowering at, Word value) {
    return at.active().select(value, at.word(0));
  }

  private static void deliver(Lowering at, Word value) {
    Operands.deliver(at, List.of(value));
  }

  /** For each lane, the highest lane that names it. */
  private record Invert(int targets, int sources, int lanes) implements Step {
    @Override
    public void run(Wave wave) {
      int[] frame = wave.frame();
      Arrays.fill(frame, sources, sources + lanes, NO_LANE);
      for (int lane = 0; lane < lanes; lane++) {
        if (frame[targets + lane] != NO_LANE) {
          frame[sources + frame[targets + lane]] = lane;
        }
      }
    }
  }
}
