package org.wavemu.emulator.check.sequence;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The states of an automaton, with one object for each, so that identity can compare them. */
final class States {
  /** The states with numbers below this can be found by number, and stay for good. */
  static final int LISTED = 1 << 15;

  private final Map<List<Ledger>, State> listed = new HashMap<>();

  /** Any more states. This starts afresh when it is full: those stay valid, and may get twins. */
  private final Map<List<Ledger>, State> unlisted = new HashMap<>();

  private volatile State[] byNumber = new State[64];

  /** The ledgers of all the checks. */
  record State(List<Ledger> ledgers, int number) {
    boolean isListed() {
      return number < LISTED;
    }
  }

  synchronized State of(List<Ledger> ledgers) {
    State known = listed.get(ledgers);
    if (known != null) {
      return known;
    }
    int number = listed.size();
    if (number == LISTED) {
      if (unlisted.size() == LISTED) {
        unlisted.clear();
      }
      return unlisted.computeIfAbsent(ledgers, _ -> new State(ledgers, LISTED + unlisted.size()));
    }
    var state = new State(ledgers, number);
    State[] list = number < byNumber.length ? byNumber : Arrays.copyOf(byNumber, 2 * number);
    list[number] = state;
    byNumber = list;
    listed.put(ledgers, state);
    return state;
  }

  State numbered(int number) {
    return byNumber[number];
  }
}
