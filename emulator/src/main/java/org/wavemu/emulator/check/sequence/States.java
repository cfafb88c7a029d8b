package org.wavemu.emulator.check.sequence;

import java.util.List;
import java.util.concurrent.ConcurrentHashMap;

/** The states of an automaton, with one object for each, so that identity can compare them. */
final class States {
  /** Past this many the table starts afresh. Its states stay valid, and may get twins. */
  private static final int MOST = 1 << 15;

  private final ConcurrentHashMap<List<Ledger>, State> known = new ConcurrentHashMap<>();

  /** The ledgers of all the checks, with a number for hashing. */
  record State(List<Ledger> ledgers, int number) {}

  State of(List<Ledger> ledgers) {
    if (known.size() > MOST) {
      known.clear();
    }
    var fresh = new State(ledgers, known.size());
    State old = known.putIfAbsent(ledgers, fresh);
    return old != null ? old : fresh;
  }
}
