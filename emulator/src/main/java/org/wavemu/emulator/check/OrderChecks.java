package org.wavemu.emulator.check;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.check.hazards.Hazards;
import org.wavemu.emulator.check.sequence.Automaton;
import org.wavemu.emulator.check.sequence.Ledger;
import org.wavemu.emulator.check.waits.LdsTransfers;
import org.wavemu.emulator.check.waits.Waits;
import org.wavemu.emulator.lowering.Monitor;
import org.wavemu.emulator.wave.Code;

/** The checks for missing waits and for hazards, which need no shadow memory. */
public final class OrderChecks {
  private OrderChecks() {}

  /** The monitors for one kernel. */
  public static List<Monitor> monitors(Code code) {
    var automaton = new Automaton(code, ledgers(code.target(), code.layout().lanes()));
    return List.of(automaton, new LdsTransfers(code));
  }

  /** What a wave begins with. A missing wait comes first, as it is the graver fault. */
  static List<Ledger> ledgers(Target target, int lanes) {
    var ledgers = new ArrayList<>(Waits.ledgers(target));
    ledgers.addAll(Hazards.ledgers(target, lanes));
    return ledgers;
  }
}
