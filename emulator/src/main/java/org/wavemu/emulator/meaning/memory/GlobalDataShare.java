package org.wavemu.emulator.meaning.memory;

import static org.wavemu.decoder.target.Generation.GFX11;

import java.util.List;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.emulator.access.Update;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Effect;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.wave.Attachment;

/**
 * The global data share of gfx6 to gfx11, and the barriers and semaphores for all waves of a device
 * that are kept beside it. Both are device memory, so the checks see them as they see any other.
 */
final class GlobalDataShare {
  private static final int BYTES = 1 << 16;
  private static final int RESOURCES = 64;

  // A resource is a word: a counter, and above it how often all its waiters were released.
  private static final int COUNTER = 0xffff;
  private static final int ROUND = 1 << 16;

  /** The round in which a wave began to wait, with bit 0 set; 0 while it does not wait. */
  private static final Attachment<int[]> WAITING = Attachment.of(int[].class, () -> new int[1]);

  /** What an instruction does to a resource. */
  enum Signal implements Update {
    INIT,
    SEMA_V,
    SEMA_BR,
    SEMA_RELEASE_ALL,
    SEMA_P,
    BARRIER;

    @Override
    public long apply(long old, long data, long waiting) {
      long counter = old & COUNTER;
      long round = old - counter;
      return switch (this) {
        case INIT -> round | (data & COUNTER);
        case SEMA_V -> round | ((counter + 1) & COUNTER);
        case SEMA_BR -> round | ((counter + data) & COUNTER);
        case SEMA_RELEASE_ALL -> round + ROUND;
        case SEMA_P -> counter > 0 && (waiting == 0 || waiting == (round | 1)) ? old - 1 : old;
        case BARRIER ->
            waiting != 0 ? old : counter > 0 ? old - 1 : (round + ROUND) | (data & COUNTER);
      };
    }
  }

  private GlobalDataShare() {}

  /** M0 has the start of the wave's part in its upper half, and the size in its lower. */
  static Place place(Lowering at, Word address) {
    Word m0 = at.scalar(ScalarRegisters.M0);
    Place place =
        Place.vector(at, start(at).add(m0.shiftRight(16).zeroExtend()), address.zeroExtend());
    if (at.target().atLeast(GFX11)) {
      place = place.inLanes(at.laneId().equalTo(DataShare.firstActiveLane(at)));
    }
    return place.withRoom(Place.roomBelow(m0.field(0, 16), address));
  }

  /** A wave that must wait repeats the instruction, and so gives way like any that spins. */
  static void signal(Lowering at, Signal signal) {
    Word lane = DataShare.firstActiveLane(at).and(at.lanes() - 1);
    Operand operand = at.instruction().find(Role.ADDRESS);
    Word data = operand == null ? at.word(0) : at.readInAllLanes(operand, 0).shuffle(lane);
    Word offset = at.word(at.instruction().get(Modifier.OFFSET));
    Word resource = at.scalar(ScalarRegisters.M0).shiftRight(16).add(offset).and(RESOURCES - 1);
    Word waiting = at.ask(wave -> wave.state(WAITING)[0]).low();
    Word old =
        Place.vector(at, start(at).add(BYTES), resource.shiftLeft(2).zeroExtend())
            .inLanes(at.laneId().equalTo(lane))
            .update(4, signal, List.of(data, waiting), true)
            .getFirst()
            .shuffle(lane);
    if (signal == Signal.SEMA_P || signal == Signal.BARRIER) {
      Word round = old.and(~COUNTER).or(1);
      Bit arrives = waiting.equalTo(0);
      Bit sameRound = arrives.or(waiting.equalTo(round));
      Bit empty = old.and(COUNTER).equalTo(0);
      Bit waits = sameRound.and(signal == Signal.SEMA_P ? empty : arrives.and(empty).not());
      Effect remember = (inputs, _) -> wave -> wave.state(WAITING)[0] = wave.frame()[inputs[0]];
      at.graph().perform(remember, List.of(waits.select(round, at.word(0))));
      at.flow().branchIf(waits, at.pc());
    }
  }

  private static Wide start(Lowering at) {
    return at.ask(wave -> wave.group().memory().globalDataShare(BYTES + 4 * RESOURCES).address());
  }
}
