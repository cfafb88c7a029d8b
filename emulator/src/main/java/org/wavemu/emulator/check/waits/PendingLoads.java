package org.wavemu.emulator.check.waits;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.decoder.instruction.Format;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.emulator.check.sequence.Ledger;
import org.wavemu.emulator.check.sequence.Operation;
import org.wavemu.emulator.check.sequence.Route;
import org.wavemu.emulator.check.sequence.Span;
import org.wavemu.emulator.check.sequence.Suspicion;
import org.wavemu.emulator.check.sequence.Trait;
import org.wavemu.emulator.check.sequence.Use;
import org.wavemu.emulator.check.sequence.Walk;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.wave.Layout;

/** The loads that a wave has not waited for, oldest first. Their registers are not to be used. */
record PendingLoads(Counters counters, List<PendingLoads.Load> loads) implements Ledger {

  /** A load in one queue, with the place of its lanes there. A flat load may be in two queues. */
  record Load(Operation operation, Span result, Ticket ticket, int lanes) {}

  @Override
  public Ledger after(Operation next, Walk walk) {
    Instruction instruction = next.instruction();
    List<Queue> entered = counters.queuesOf(instruction);
    if (entered.isEmpty() && !next.is(Trait.WAIT) && !next.is("s_barrier_wait")) {
      check(loads, next, entered, walk);
      return this;
    }
    var remaining = new ArrayList<Load>(loads.size() + 1);
    for (Load load : loads) {
      if (!load.ticket.isAwaitedBy(counters, instruction, entered) && !answers(next, load)) {
        remaining.add(load);
      }
    }
    check(remaining, next, entered, walk);
    for (int i = 0; i < remaining.size(); i++) {
      Load load = remaining.get(i);
      Ticket aged = load.ticket.after(counters, instruction, entered);
      remaining.set(i, new Load(load.operation, load.result, aged, load.lanes));
    }
    for (Queue queue : entered) {
      issue(next, queue, walk, remaining);
    }
    return new PendingLoads(counters, remaining);
  }

  @Override
  public long masksInUse() {
    long places = 0;
    for (Load load : loads) {
      places |= load.lanes == Walk.WHOLE_WAVE ? 0 : 1L << load.lanes;
    }
    return places;
  }

  /** A barrier that has completed has also told its waves which of them came first. */
  private static boolean answers(Operation next, Load load) {
    return load.result.first() == Layout.SCC && next.is("s_barrier_wait");
  }

  private void issue(Operation operation, Queue queue, Walk walk, List<Load> into) {
    Instruction instruction = operation.instruction();
    if (!returnsThrough(instruction, queue, walk)) {
      return;
    }
    for (Span span : operation.spans()) {
      if (span.use().writes()) {
        int lanes = span.isVector() ? walk.lanes(route(instruction, queue)) : Walk.WHOLE_WAVE;
        var load = new Load(operation, span, Ticket.of(counters, instruction, queue), lanes);
        if (load.ticket.ordered() || !into.contains(load)) {
          into.add(load);
        }
      }
    }
  }

  private static boolean returnsThrough(Instruction instruction, Queue queue, Walk walk) {
    Route route = route(instruction, queue);
    return route == Route.BOTH || walk.route() == Route.BOTH || walk.route() == route;
  }

  /** Which of an instruction's lanes come back through a queue. */
  private static Route route(Instruction instruction, Queue queue) {
    if (instruction.format() != Format.FLAT) {
      return Route.BOTH;
    }
    return queue == Queue.LDS ? Route.LDS : Route.MEMORY;
  }

  /** The youngest load comes first, since the wait that cures it cures the older ones too. */
  private void check(List<Load> pending, Operation next, List<Queue> entered, Walk walk) {
    for (int i = pending.size() - 1; i >= 0; i--) {
      Load load = pending.get(i);
      Span clash = null;
      for (Span span : next.spans()) {
        if (touches(next, span, load.result)
            && !(span.use().writes() && (clash != null || landsAfter(load, next, entered, walk)))) {
          clash = span;
        }
      }
      if (clash != null) {
        walk.suspect(suspicion(load, next, clash));
      }
    }
  }

  /** A 16-bit load in flight would undo a VALU write of the other half. */
  private static boolean touches(Operation next, Span span, Span loaded) {
    return (span.use().writes() && next.is(Trait.VALU))
        ? span.sharesRegister(loaded)
        : span.use() != Use.KEPT && span.overlaps(loaded);
  }

  private boolean landsAfter(Load load, Operation next, List<Queue> entered, Walk walk) {
    Queue queue = load.ticket.queue();
    Instruction instruction = next.instruction();
    return load.ticket.ordered()
        && entered.contains(queue)
        && counters.keepsOrder(instruction, queue)
        && counters.writesInOrder(queue)
        && (instruction.format() != Format.FLAT || walk.route() == route(instruction, queue));
  }

  private Suspicion suspicion(Load load, Operation next, Span clash) {
    String register = clash.nameShared(load.result);
    String verb = clash.use().writes() ? " is overwritten" : " is read";
    return new Suspicion(
        FaultKind.MISSING_WAIT,
        next,
        register + verb + " while the load that writes it has not been waited for",
        load.operation,
        register + " is loaded here",
        load.ticket.cure(counters),
        load.lanes);
  }
}
