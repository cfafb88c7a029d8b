package org.wavemu.emulator.check.hazards;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.check.sequence.Ledger;
import org.wavemu.emulator.check.sequence.Operation;
import org.wavemu.emulator.check.sequence.Suspicion;
import org.wavemu.emulator.check.sequence.Walk;
import org.wavemu.emulator.check.waits.Counters;

/** The recent instructions that some rule's second instruction must not follow yet. */
record OpenHazards(OpenHazards.Rules rules, List<OpenHazards.Open> open, Convention convention)
    implements Ledger {

  /** A target's rules. One object serves all states, so they compare it by identity. */
  static final class Rules {
    private final Target target;
    private final Counters counters;
    private final List<Rule> all;

    Rules(Target target, List<Rule> all) {
      this.target = target;
      this.counters = new Counters(target);
      this.all = all;
    }
  }

  /** An instruction that starts a rule, with how far back it lies and how far back it must. */
  record Open(Rule rule, Operation first, int distance, int needed) {}

  @Override
  public Ledger after(Operation next, Walk walk) {
    Convention now = convention.after(next, rules.counters);
    if (now.forgetsAt(convention, next)) {
      return new OpenHazards(rules, List.of(), now);
    }
    check(next, walk);
    var remaining = new ArrayList<Open>(open.size() + 2);
    for (Open hazard : open) {
      Rule rule = hazard.rule;
      int distance =
          rule.gap().after(hazard.distance, hazard.first, next, rules.counters, rules.target);
      if (distance < hazard.needed && !rule.replaces(next, hazard.first)) {
        remaining.add(new Open(rule, hazard.first, distance, hazard.needed));
      }
    }
    for (Rule rule : rules.all) {
      int needed = rule.distanceAfter(next, rules.target);
      if (needed > 0) {
        remaining.add(new Open(rule, next, 0, needed));
      }
    }
    return new OpenHazards(rules, remaining, now);
  }

  /** Of several hazards it tells the one that is furthest from safe. */
  private void check(Operation next, Walk walk) {
    Suspicion worst = null;
    int mostMissing = 0;
    for (Open hazard : open) {
      int missing = hazard.needed - hazard.distance;
      if (missing > mostMissing && hazard.distance >= hazard.rule.gap().least()) {
        Suspicion found = hazard.rule.between(hazard.first, next, hazard.distance, rules.target);
        if (found != null) {
          worst = found;
          mostMissing = missing;
        }
      }
    }
    if (worst != null) {
      walk.suspect(worst);
    }
  }
}
