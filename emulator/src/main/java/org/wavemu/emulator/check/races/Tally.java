package org.wavemu.emulator.check.races;

import java.util.Arrays;
import java.util.List;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.emulator.check.waits.Counters;
import org.wavemu.emulator.check.waits.Queue;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/**
 * Sums up what a run of instructions issues and waits for, while their block is lowered. A wave's
 * counts are then brought up to date in one step, and only where they are needed.
 */
final class Tally {
  private static final int NO_WAIT = Integer.MIN_VALUE / 2;

  private final MemoryModel model;
  private final Habits habits;
  private final int[] issued = new int[Stream.COUNT];

  /** How far each stream has landed, from what the wave had issued before this run. */
  private final int[] landed = new int[Stream.COUNT];

  Tally(MemoryModel model, Habits habits) {
    this.habits = habits;
    this.model = model;
    Arrays.fill(landed, NO_WAIT);
  }

  void add(Instruction instruction) {
    Counters counters = model.counters();
    List<Queue> entered = counters.queuesOf(instruction);
    for (int stream = Stream.PROMPT + 1; stream < Stream.COUNT; stream++) {
      Queue queue = model.queueOf(stream);
      int limit = counters.limit(instruction, queue);
      if (entered.contains(queue)) {
        issued[stream]++;
        limit = counters.capacity(queue);
      } else if (stream == Stream.TENSOR && limit != Counters.NO_WAIT) {
        // A tensor copy runs here as many instructions, so only a wait for all can be told.
        limit = 0;
      }
      if (limit != Counters.NO_WAIT) {
        landed[stream] = Math.max(landed[stream], issued[stream] - limit);
      }
    }
  }

  /** How many instructions of a stream the wave's count does not have yet. */
  int pending(int stream) {
    return issued[stream];
  }

  void flush(Lowering at) {
    for (int stream = 0; stream < Stream.COUNT; stream++) {
      if (landed[stream] != NO_WAIT && habits.needsCountOf(stream)) {
        at.perform(new Advance(stream, issued[stream], landed[stream]));
      }
    }
    Arrays.fill(issued, 0);
    Arrays.fill(landed, NO_WAIT);
  }

  private record Advance(int stream, int issued, int landed) implements Step {
    @Override
    public void run(Wave wave) {
      WaveOrder order = RaceMonitor.orderOf(wave).waves[wave.index()];
      order.landed[stream] = Math.max(order.landed[stream], order.issued[stream] + landed);
      order.issued[stream] += issued;
    }
  }
}
