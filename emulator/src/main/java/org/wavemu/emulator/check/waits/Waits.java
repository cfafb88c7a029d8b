package org.wavemu.emulator.check.waits;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.check.sequence.Automaton;
import org.wavemu.emulator.check.sequence.Ledger;
import org.wavemu.emulator.wave.Wave;

/** The check for a register that is used while an access to it has not been waited for. */
public final class Waits {
  private Waits() {}

  /**
   * A load that has not been waited for.
   *
   * @param registers those it writes, such as "v2 to v5"
   * @param waitText the weakest wait that covers it
   */
  public record Pending(int pc, String registers, String waitText) {}

  /** The ledgers with which a wave begins. */
  public static List<Ledger> ledgers(Target target) {
    var counters = new Counters(target);
    var loads = new PendingLoads(counters, List.of());
    return HeldSources.existOn(target)
        ? List.of(loads, new HeldSources(counters, false, List.of()))
        : List.of(loads);
  }

  /** The loads of a stopped wave that it has not waited for, oldest first. */
  public static List<Pending> pending(Wave wave) {
    var pending = new ArrayList<Pending>();
    for (Ledger ledger : Automaton.ledgersOf(wave)) {
      if (ledger instanceof PendingLoads(Counters counters, List<PendingLoads.Load> loads)) {
        for (PendingLoads.Load load : loads) {
          String text = counters.waitText(load.ticket().queue(), load.ticket().younger());
          pending.add(new Pending(load.operation().pc(), load.result().toString(), text));
        }
      }
    }
    return pending;
  }
}
