package org.wavemu.emulator.check.hazards;

import static org.wavemu.decoder.instruction.DependencyCounter.SA_SDST;
import static org.wavemu.decoder.instruction.DependencyCounter.VA_SDST;
import static org.wavemu.decoder.instruction.DependencyCounter.VA_VCC;
import static org.wavemu.decoder.instruction.ScalarRegisters.M0;
import static org.wavemu.decoder.instruction.ScalarRegisters.VCC_HI;
import static org.wavemu.decoder.instruction.ScalarRegisters.VCC_LO;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.wavemu.decoder.instruction.DependencyCounter;
import org.wavemu.decoder.instruction.Format;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.check.sequence.Ledger;
import org.wavemu.emulator.check.sequence.Operation;
import org.wavemu.emulator.check.sequence.Span;
import org.wavemu.emulator.check.sequence.Suspicion;
import org.wavemu.emulator.check.sequence.Trait;
import org.wavemu.emulator.check.sequence.Use;
import org.wavemu.emulator.check.sequence.Walk;
import org.wavemu.emulator.fault.FaultKind;

/**
 * The hazard of three instructions on one SGPR: the VALU reads it, an ALU writes it, and an ALU
 * reads it again before a wait for that write.
 *
 * @param watched a bit for each pair of SGPRs that the VALU has read
 * @param writes the writes to those that have not been waited for
 * @param dsNops how many {@code ds_nop} have come in a row
 * @param callers on gfx11, where LLVM sees one function at a time, the innermost few callers
 */
record ScalarRewrites(
    ScalarRewrites.Kind kind,
    long watched,
    List<ScalarRewrites.Write> writes,
    int dsNops,
    List<ScalarRewrites.Caller> callers)
    implements Ledger {

  /**
   * The hazard as one target and wave size has it.
   *
   * @param masksOnly gfx11's form: only the read of a lane mask counts, and only for the next write
   */
  record Kind(Target target, int lanes, boolean masksOnly) {
    String source() {
      return masksOnly ? "LLVM's fixVALUMaskWriteHazard" : "RDNA 4 manual, 5.7";
    }
  }

  /** A write, with the counter that tells when it has landed. */
  record Write(Operation operation, Span registers, DependencyCounter counter) {}

  /** A function that has made a call, with what it was watching. */
  record Caller(int returnPc, long watched) {}

  private static final int MOST_CALLERS = 8;
  private static final int LANES_PER_DS_NOP = 8;

  static ScalarRewrites none(Kind kind) {
    return new ScalarRewrites(kind, 0, List.of(), 0, List.of());
  }

  @Override
  public Ledger after(Operation next, Walk walk) {
    if (!callers.isEmpty() && callers.getFirst().returnPc == next.pc()) {
      List<Caller> outer = callers.subList(1, callers.size());
      return new ScalarRewrites(kind, callers.getFirst().watched, writes, 0, outer)
          .after(next, walk);
    } else if (kind.masksOnly && next.is(Trait.JUMP)) {
      return new ScalarRewrites(kind, 0, List.of(), 0, callersAfter(next));
    } else if (!kind.masksOnly && next.is("ds_nop")) {
      // Enough of these push every SGPR out of the VALU's cache.
      boolean enough = dsNops + 1 >= kind.lanes / LANES_PER_DS_NOP;
      return new ScalarRewrites(
          kind, enough ? 0 : watched, writes, enough ? 0 : dsNops + 1, callers);
    }
    var remaining = new ArrayList<Write>();
    for (Write write : writes) {
      if (!landsBefore(write, next)) {
        remaining.add(write);
      }
    }
    boolean alu = next.is(Trait.SALU) || next.is(Trait.VALU);
    // Kernels write s_setreg as inline assembly, in front of which LLVM puts no wait.
    if (alu && !next.is(Trait.SET_REGISTER)) {
      check(remaining, next, walk);
    }
    long read = next.is(Trait.VALU) ? pairsRead(next) : 0;
    long stillWatched = kind.masksOnly ? watched : watched | read;
    for (Span span : next.spans()) {
      if (span.use().writes() && pairs(span) != 0) {
        remaining.removeIf(write -> write.registers.overlaps(span));
        if (alu && (stillWatched & pairs(span)) != 0 && !next.is(Trait.JUMP)) {
          remaining.add(new Write(next, span, counterOf(next, span)));
        }
        stillWatched &= kind.masksOnly ? ~pairs(span) : -1;
      }
    }
    return new ScalarRewrites(kind, stillWatched | read, remaining, 0, callers);
  }

  private List<Caller> callersAfter(Operation jump) {
    Span link = Part.NAMED_RESULTS.firstIn(jump);
    if (link == null) {
      return callers;
    }
    var deeper = new ArrayList<>(callers.subList(0, Math.min(callers.size(), MOST_CALLERS - 1)));
    deeper.addFirst(new Caller(jump.pc() + jump.instruction().size(), watched & ~pairs(link)));
    return deeper;
  }

  /** Besides a wait, the scalar unit and the buffer unit wait by themselves for what they need. */
  private boolean landsBefore(Write write, Operation next) {
    Format format = next.instruction().format();
    boolean buffer = format == Format.MUBUF || format == Format.MTBUF;
    if (next.drains(write.counter) || buffer || next.is(Trait.SMEM)) {
      return true;
    }
    if (write.counter != SA_SDST && next.is(Trait.SALU)) {
      for (Span span : next.spans()) {
        if (!span.use().writes() && pairs(span) != 0 && isVcc(span) == isVcc(write.registers)) {
          return true;
        }
      }
    }
    return false;
  }

  private void check(List<Write> pending, Operation next, Walk walk) {
    for (Write write : pending) {
      for (Span span : next.spans()) {
        if (!span.use().writes() && span.overlaps(write.registers)) {
          walk.suspect(suspicion(write, next, span.nameShared(write.registers)));
          return;
        }
      }
    }
  }

  private Suspicion suspicion(Write write, Operation next, String register) {
    String field = "depctr_" + write.counter.name().toLowerCase(Locale.ROOT) + "(0)";
    return new Suspicion(
        FaultKind.HAZARD,
        next,
        "%s is read too soon after it was rewritten, as the VALU has read it before (%s)"
            .formatted(register, kind.source()),
        write.operation,
        register + " is rewritten here",
        "needs `" + Hazards.aluWait(kind.target) + " " + field + "` before it",
        Walk.WHOLE_WAVE);
  }

  private long pairsRead(Operation valu) {
    long pairs = 0;
    for (Span span : valu.spans()) {
      boolean mask = span.use() == Use.MASK || span.use() == Use.CARRY_IN;
      pairs |= (kind.masksOnly ? mask : !span.use().writes()) ? pairs(span) : 0;
    }
    return pairs;
  }

  /** M0 and EXEC have no such hazard. */
  private static long pairs(Span span) {
    return span.first() < M0 ? (2L << ((span.end() - 1) / 2)) - (1L << (span.first() / 2)) : 0;
  }

  private static DependencyCounter counterOf(Operation writer, Span span) {
    return writer.is(Trait.SALU) ? SA_SDST : isVcc(span) ? VA_VCC : VA_SDST;
  }

  private static boolean isVcc(Span span) {
    return span.first() == VCC_LO || span.first() == VCC_HI;
  }
}
