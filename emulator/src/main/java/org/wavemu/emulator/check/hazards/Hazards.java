package org.wavemu.emulator.check.hazards;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX11;
import static org.wavemu.decoder.target.Generation.GFX12;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.check.sequence.Ledger;

/** The check for instructions that are closer together than the hardware allows. */
public final class Hazards {
  private Hazards() {}

  /** The ledgers with which a wave of this size begins. */
  public static List<Ledger> ledgers(Target target, int lanes) {
    var ledgers = new ArrayList<Ledger>();
    var rules = new OpenHazards.Rules(target, rules(target));
    ledgers.add(new OpenHazards(rules, List.of(), Convention.UNKNOWN));
    if (target.generation() == GFX11 && lanes == 64) {
      ledgers.add(ScalarRewrites.none(new ScalarRewrites.Kind(target, lanes, true)));
      ledgers.add(new PartialForwarding(target, List.of()));
    } else if (target.generation() == GFX12) {
      ledgers.add(ScalarRewrites.none(new ScalarRewrites.Kind(target, lanes, false)));
    }
    return ledgers;
  }

  /** The target's name for the wait on the ALU's dependency counters. */
  static String aluWait(Target target) {
    return target.atLeast(GFX12) ? "s_wait_alu" : "s_waitcnt_depctr";
  }

  private static List<Rule> rules(Target target) {
    var table = new RuleTable();
    if (target.atLeast(GFX10)) {
      RdnaRules.addTo(table, target);
    } else {
      GcnRules.addTo(table, target);
    }
    if (target.has(Feature.GFX908_INSTS)) {
      MfmaRules.addTo(table, target);
    }
    return table.rules();
  }
}
