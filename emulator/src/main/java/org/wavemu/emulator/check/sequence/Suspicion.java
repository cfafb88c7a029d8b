package org.wavemu.emulator.check.sequence;

import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.wave.Wave;

/**
 * A fault that the order of instructions suggests. It is real if the two instructions share a lane.
 *
 * @param earlier the instruction that came too shortly before
 * @param earlierPart what that has to do with the fault
 * @param earlierLanes where the wave keeps that one's lanes, or {@link Walk#WHOLE_WAVE}
 */
public record Suspicion(
    FaultKind kind,
    Operation operation,
    String message,
    Operation earlier,
    String earlierPart,
    String cure,
    int earlierLanes) {

  /** These reach lanes that EXEC leaves out. */
  private static final long ACROSS_LANES =
      Trait.set(Trait.DPP, Trait.SELECTS_LANE, Trait.PERMLANE, Trait.MFMA, Trait.WMMA);

  void confirm(Wave wave, long[] masks) {
    long lanes = 0;
    if (earlierLanes != Walk.WHOLE_WAVE) {
      lanes = masks[earlierLanes] & (operation.isAny(ACROSS_LANES) ? -1 : wave.exec());
      if (lanes == 0) {
        return;
      }
    }
    Fault fault = wave.fault(kind, operation.pc(), lanes, message);
    wave.group().report(fault.with(wave.other(earlier.pc(), earlierPart)).curedBy(cure));
  }
}
