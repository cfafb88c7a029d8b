package org.wavemu.emulator.check.hazards;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.emulator.check.hazards.Rule.Match;
import org.wavemu.emulator.check.hazards.Rule.Side;

/** Collects a target's rules, each under the source that was named last. */
final class RuleTable {
  private final List<Rule> rules = new ArrayList<>();
  private String source = "";

  void from(String source) {
    this.source = source;
  }

  /** A rule in wait states. See {@link Rule#Rule} for several numbers. */
  void add(Side first, Side second, int... waitStates) {
    add(first, second, Match.OVERLAP, waitStates);
  }

  void add(Side first, Side second, Match match, int... waitStates) {
    rules.add(new Rule(source, first, second, match, Gap.WAIT_STATES, waitStates));
  }

  void add(Side first, Side second, Gap gap, int... distances) {
    rules.add(new Rule(source, first, second, Match.OVERLAP, gap, distances));
  }

  /** A rule whose hazard lasts until the gap says that it is over. */
  void addUntil(Side first, Side second, Gap gap) {
    add(first, second, gap, Gap.SAFE);
  }

  List<Rule> rules() {
    return List.copyOf(rules);
  }
}
