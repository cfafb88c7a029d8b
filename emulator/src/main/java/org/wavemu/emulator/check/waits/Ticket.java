package org.wavemu.emulator.check.waits;

import java.util.List;
import org.wavemu.decoder.instruction.Instruction;

/**
 * An instruction's place in a queue.
 *
 * @param younger how many later entries are sure to finish after it. A wait for that many or fewer
 *     proves it done
 */
record Ticket(Queue queue, boolean ordered, int younger) {
  static Ticket of(Counters counters, Instruction instruction, Queue queue) {
    return new Ticket(queue, counters.keepsOrder(instruction, queue), 0);
  }

  /** This ticket once an instruction has entered some queues. */
  Ticket after(Counters counters, Instruction next, List<Queue> entered) {
    return ordered && entered.contains(queue) && counters.keepsOrder(next, queue)
        ? new Ticket(queue, true, younger + 1)
        : this;
  }

  /** Whether an instruction cannot start until this one is done: it waits, or finds no room. */
  boolean isAwaitedBy(Counters counters, Instruction next, List<Queue> entered) {
    if (younger >= counters.capacity(queue) - 1) {
      for (Queue other : entered) {
        if (counters.counterOf(other).equals(counters.counterOf(queue))) {
          return true;
        }
      }
    }
    return younger >= counters.limit(next, queue);
  }

  String cure(Counters counters) {
    return "needs `" + counters.waitText(queue, younger) + "`";
  }
}
