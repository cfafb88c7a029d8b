package org.wavemu.emulator.check;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.wavemu.decoder.instruction.Format;
import org.wavemu.emulator.check.waits.Counters;
import org.wavemu.emulator.check.waits.Queue;
import org.wavemu.emulator.lowering.Lowered;
import org.wavemu.emulator.lowering.Monitor;
import org.wavemu.emulator.wave.Attachment;
import org.wavemu.emulator.wave.Code;
import org.wavemu.emulator.wave.Group;
import org.wavemu.emulator.wave.Step;

/**
 * A second opinion on a wait's mutant. It is slow and has no automaton, and it takes the registers
 * from what the meanings really read and wrote. It notes every touch of a register whose load is in
 * flight, and whether that has an excuse.
 */
final class PlainScoreboard implements Monitor {
  private static final Attachment<Board> BOARD = Attachment.of(Board.class, Board::new);

  private final Counters counters;
  private final Map<Integer, Survival> touches;

  private record Load(Lowered load, Queue queue, long number, long lanes) {}

  private static final class Board {
    final Map<Queue, Long> issued = new EnumMap<>(Queue.class);
    final List<Load> loads = new ArrayList<>();
  }

  PlainScoreboard(Code code, Map<Integer, Survival> touches) {
    this.counters = new Counters(code.target());
    this.touches = touches;
  }

  @Override
  public void groupBegins(Group group) {
    for (int i = 0; i < group.waveCount(); i++) {
      group.wave(i).state(BOARD).loads.clear();
    }
  }

  @Override
  public Step beforeBlock(List<Lowered> instructions) {
    return wave -> instructions.forEach(next -> step(wave.state(BOARD), next, wave.exec()));
  }

  private void step(Board board, Lowered next, long exec) {
    List<Queue> queues = counters.queuesOf(next.instruction());
    queues.forEach(queue -> board.issued.merge(queue, 1L, Long::sum));
    board.loads.removeIf(load -> isDone(load, next, board.issued.get(load.queue) - load.number));
    for (Load load : board.loads) {
      BitSet held = load.load.writes();
      if (held.intersects(next.reads()) || held.intersects(next.writes())) {
        touches.merge(next.pc(), judge(load, next, queues, exec), Survival::graver);
      }
    }
    if (!next.writes().isEmpty()) {
      for (Queue queue : queues) {
        board.loads.add(new Load(next, queue, board.issued.get(queue), exec));
      }
    }
  }

  private boolean isDone(Load load, Lowered next, long younger) {
    int limit =
        Math.min(counters.limit(next.instruction(), load.queue), counters.capacity(load.queue));
    return limit == 0 || (load.queue != Queue.SCALAR && younger >= limit);
  }

  private static Survival judge(Load load, Lowered next, List<Queue> queues, long exec) {
    if (load.queue == Queue.SCALAR) {
      return Survival.MISSED;
    } else if ((load.lanes & exec) == 0) {
      return Survival.OTHER_LANES;
    } else if (load.load.instruction().format() == Format.FLAT && load.queue == Queue.LDS) {
      return Survival.FLAT_WENT_ELSEWHERE;
    } else if (load.load.instruction().name().contains("_d16")) {
      return Survival.OTHER_HALF;
    }
    boolean onlyOverwrites =
        next.instruction().name().contains("_d16") || !load.load.writes().intersects(next.reads());
    return onlyOverwrites && queues.contains(load.queue)
        ? Survival.LANDS_IN_ORDER
        : Survival.MISSED;
  }
}
