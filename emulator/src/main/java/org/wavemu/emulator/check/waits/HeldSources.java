package org.wavemu.emulator.check.waits;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.HardwareRegister;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.decoder.target.Generation;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.check.sequence.Ledger;
import org.wavemu.emulator.check.sequence.Operation;
import org.wavemu.emulator.check.sequence.Route;
import org.wavemu.emulator.check.sequence.Span;
import org.wavemu.emulator.check.sequence.Suspicion;
import org.wavemu.emulator.check.sequence.Trait;
import org.wavemu.emulator.check.sequence.Use;
import org.wavemu.emulator.check.sequence.Walk;
import org.wavemu.emulator.fault.FaultKind;

/**
 * The accesses that may still read their registers, oldest first. Those are not to be overwritten.
 *
 * <p>On gfx6 a store reads its data late. On gfx12.5 an access whose address misses in translation
 * is replayed, and reads all its registers again.
 *
 * @param replaysVectors whether MODE lets the wave go on past untranslated vector accesses
 */
record HeldSources(Counters counters, boolean replaysVectors, List<HeldSources.Access> accesses)
    implements Ledger {

  private static final int MODE = 1;
  private static final int REPLAY_MODE_BIT = 25;

  /** The hardware waits for all translations before these. */
  private static final long AWAIT_TRANSLATION =
      Trait.set(Trait.BRANCH, Trait.JUMP, Trait.SET_REGISTER, Trait.GET_REGISTER, Trait.MESSAGE);

  /** An access, which lets go of its registers when either ticket is done. */
  record Access(Operation operation, Ticket reading, Ticket finishing, int lanes) {}

  static boolean existOn(Target target) {
    return target.before(Generation.GFX7) || target.generation() == Generation.GFX12_5;
  }

  @Override
  public Ledger after(Operation next, Walk walk) {
    Instruction instruction = next.instruction();
    var entered = new ArrayList<>(counters.queuesOf(instruction));
    if (holds(next, entered)) {
      entered.add(queue());
    }
    List<Access> remaining = new ArrayList<>();
    for (Access access : accesses) {
      if (letsGo(access, next, entered)) {
        if (access.reading.ordered()) {
          remaining.clear();
        }
      } else {
        remaining.add(access);
      }
    }
    check(remaining, next, walk);
    remaining.replaceAll(access ->
        new Access(
            access.operation,
            access.reading.after(counters, instruction, entered),
            access.finishing.after(counters, instruction, entered),
            access.lanes));
    if (entered.contains(queue())) {
      var access =
          new Access(
              next,
              Ticket.of(counters, instruction, queue()),
              Ticket.of(counters, instruction, entered.getFirst()),
              next.is(Trait.SMEM) ? Walk.WHOLE_WAVE : walk.lanes(Route.BOTH));
      if (!remaining.contains(access)) {
        remaining.add(access);
      }
    }
    return new HeldSources(counters, replaysVectorsAfter(next), remaining);
  }

  @Override
  public long masksInUse() {
    long places = 0;
    for (Access access : accesses) {
      places |= access.lanes == Walk.WHOLE_WAVE ? 0 : 1L << access.lanes;
    }
    return places;
  }

  private Queue queue() {
    return counters.target().before(Generation.GFX7) ? Queue.STORE_DATA : Queue.TRANSLATION;
  }

  private boolean holds(Operation operation, List<Queue> entered) {
    if (queue() == Queue.STORE_DATA) {
      return operation.is(Trait.VMEM) && operation.instruction().has(Role.DATA0);
    }
    String name = operation.instruction().name();
    boolean onCaches = name.contains("_inv") || name.contains("_wb");
    boolean translated =
        !onCaches && (entered.contains(Queue.VECTOR_LOAD) || entered.contains(Queue.VECTOR_STORE));
    return operation.is(Trait.SMEM) || (translated && replaysVectors);
  }

  private boolean letsGo(Access access, Operation next, List<Queue> entered) {
    return access.reading.isAwaitedBy(counters, next.instruction(), entered)
        || access.finishing.isAwaitedBy(counters, next.instruction(), entered)
        || (queue() == Queue.TRANSLATION && awaitsTranslation(access, next));
  }

  /** Scalar and vector translations never overlap, and vector ones keep their order. */
  private boolean awaitsTranslation(Access access, Operation next) {
    boolean scalar = access.operation.is(Trait.SMEM);
    return next.isAny(AWAIT_TRANSLATION)
        || next.instruction().name().startsWith("s_barrier_")
        || next.instruction().name().startsWith("s_sendmsg_rtn")
        || next.is(scalar ? Trait.VMEM : Trait.SMEM)
        || (next.is(Trait.VMEM) && overwritten(access, next) != null);
  }

  private boolean replaysVectorsAfter(Operation next) {
    if (!next.is("s_setreg_imm32_b32")) {
      return replaysVectors;
    }
    var field = HardwareRegister.unpack(next.instruction().get(Modifier.SIMM16));
    int bit = REPLAY_MODE_BIT - field.offset();
    return (field.id() == MODE && bit >= 0 && bit < field.width())
        ? (next.instruction().operand(Role.SRC0).bits() >> bit & 1) != 0
        : replaysVectors;
  }

  private void check(List<Access> held, Operation next, Walk walk) {
    for (Access access : held.reversed()) {
      Span register = overwritten(access, next);
      if (register != null) {
        walk.suspect(
            new Suspicion(
                FaultKind.MISSING_WAIT,
                next,
                register + " is overwritten while an access may still read it",
                access.operation,
                register + " is read here",
                access.reading.cure(counters),
                register.isVector() ? access.lanes : Walk.WHOLE_WAVE));
      }
    }
  }

  /** The first register of an access that an instruction overwrites, if any. */
  private @Nullable Span overwritten(Access access, Operation next) {
    for (Span source : access.operation.spans()) {
      boolean held =
          queue() == Queue.STORE_DATA ? source.use() == Use.DATA : !source.use().writes();
      for (Span result : next.spans()) {
        if (held && result.use().writes() && result.overlaps(source)) {
          int first = Math.max(source.first(), result.first());
          return new Span(source.use(), first, first + 1, Span.WHOLE);
        }
      }
    }
    return null;
  }
}
