package org.wavemu.emulator.lowering;

import java.util.List;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/** Where a wave goes after an instruction. Unless a meaning says otherwise, to the next one. */
public final class Flow {
  private final Lowering at;
  private final List<Monitor> monitors;
  private Word next;
  private boolean blockEnded;
  private boolean waveEnded;

  Flow(Lowering at, List<Monitor> monitors, int start) {
    this.at = at;
    this.monitors = monitors;
    this.next = at.word(start);
  }

  /** Goes on at a pc. The block goes on there too. */
  public void continueAt(int pc) {
    next = at.word(pc);
  }

  public void branchIf(Bit condition, int pc) {
    decidedBy(condition.toWord());
    next = condition.select(at.word(pc), next);
  }

  /** Goes on at a device address. */
  public void jump(Wide address) {
    decidedBy(address.low());
    decidedBy(address.high());
    int pc = at.pc();
    at.graph()
        .perform(
            (inputs, _) -> new InCode(pc, inputs[0], inputs[1]),
            List.of(address.low(), address.high()));
    next = address.low().subtract((int) at.code().addressOf(0));
  }

  /** Ends the block here, as an instruction that may hold the wave must. */
  public void endBlock() {
    blockEnded = true;
  }

  public void endWave() {
    at.perform(Wave::end);
    continueAt(at.pc());
    blockEnded = true;
    waveEnded = true;
  }

  Word next() {
    return next;
  }

  boolean blockEnded() {
    return blockEnded || !next.node().isConstant();
  }

  boolean waveEnded() {
    return waveEnded;
  }

  private void decidedBy(Word value) {
    for (Monitor monitor : monitors) {
      monitor.branches(at, value);
    }
  }

  private record InCode(int pc, int low, int high) implements Step {
    @Override
    public void run(Wave wave) {
      long address = wave.pair(low, high);
      if (!wave.code().holds(address - wave.code().addressOf(0))) {
        String message = "a jump to 0x%x, where the program has no instruction".formatted(address);
        throw new FaultException(wave.fault(FaultKind.OUT_OF_BOUNDS, pc, 0, message));
      }
    }
  }
}
