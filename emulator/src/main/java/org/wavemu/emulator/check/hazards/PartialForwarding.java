package org.wavemu.emulator.check.hazards;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.check.sequence.Ledger;
import org.wavemu.emulator.check.sequence.Operation;
import org.wavemu.emulator.check.sequence.Span;
import org.wavemu.emulator.check.sequence.Suspicion;
import org.wavemu.emulator.check.sequence.Trait;
import org.wavemu.emulator.check.sequence.Walk;
import org.wavemu.emulator.fault.FaultKind;

/**
 * gfx11's hazard in wave64: a VALU instruction reads two recent results, of which one was written
 * before the SALU changed EXEC and the other after.
 *
 * @param recent the last few VALU instructions and the changes of EXEC among them, newest first
 */
record PartialForwarding(Target target, List<Operation> recent) implements Ledger {
  /** The most VALU instructions between the newer result and the read, and between the results. */
  private static final int BEFORE_READ = 4;

  private static final int BETWEEN_RESULTS = 2;

  private static final int REACH = BEFORE_READ + BETWEEN_RESULTS + 2;

  @Override
  public Ledger after(Operation next, Walk walk) {
    if (Gap.drainsValu(next) || next.is(Trait.JUMP)) {
      return new PartialForwarding(target, List.of());
    }
    if (next.is(Trait.VALU)) {
      check(next, walk);
    } else if (!Part.EXEC_RESULT.isIn(next)
        || recent.isEmpty()
        || !recent.getFirst().is(Trait.VALU)) {
      return this;
    }
    var kept = new ArrayList<>(List.of(next));
    int valus = next.is(Trait.VALU) ? 1 : 0;
    for (int i = 0; i < recent.size() && valus < REACH; i++) {
      kept.add(recent.get(i));
      valus += recent.get(i).is(Trait.VALU) ? 1 : 0;
    }
    return new PartialForwarding(target, kept);
  }

  private void check(Operation reader, Walk walk) {
    var unwritten = new ArrayList<>(reader.spans());
    unwritten.removeIf(span -> !span.isVector() || !Part.OPERANDS.includes(span));
    int allowed = BEFORE_READ;
    boolean foundNewer = false;
    boolean execChanged = false;
    for (Operation earlier : recent) {
      if (!earlier.is(Trait.VALU)) {
        execChanged = foundNewer;
        continue;
      }
      Span result = Part.VGPR_RESULT.firstIn(earlier);
      boolean isSource = result != null && unwritten.removeIf(result::overlaps);
      if (result != null && isSource && execChanged) {
        walk.suspect(suspicion(reader, earlier, result));
        return;
      } else if (isSource && !foundNewer) {
        foundNewer = true;
        allowed = BETWEEN_RESULTS;
      } else if (allowed-- == 0) {
        return;
      }
    }
  }

  private Suspicion suspicion(Operation reader, Operation writer, Span register) {
    return new Suspicion(
        FaultKind.HAZARD,
        reader,
        register
            + " is read together with a result from after EXEC changed"
            + " (LLVM's fixVALUPartialForwardingHazard)",
        writer,
        register + " is written here",
        "needs " + Gap.TRANS_PIPELINE.cure(1, target) + " before it",
        Walk.WHOLE_WAVE);
  }
}
