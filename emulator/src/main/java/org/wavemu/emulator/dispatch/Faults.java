package org.wavemu.emulator.dispatch;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.fault.FaultKind;

/**
 * The faults of one launch. Of those that stop it, the one in the lowest group counts, so the
 * report does not depend on which host thread came first.
 */
final class Faults {
  private static final int MOST_LISTED = 1000;

  private final boolean listAll;
  private final Set<Identity> seen = new HashSet<>();
  private final List<Fault> listed = new ArrayList<>();
  private final TreeMap<Long, Fault> fatal = new TreeMap<>();
  private final TreeMap<Long, Fault> doubtful = new TreeMap<>();
  private volatile boolean anyDoubtful;
  private volatile long firstStopped = Long.MAX_VALUE;

  private record Identity(FaultKind kind, int pc, int otherPc) {
    Identity(Fault fault) {
      this(
          fault.kind(),
          fault.site() == null ? -1 : fault.site().pc(),
          fault.other() == null ? -1 : fault.other().pc());
    }
  }

  Faults(boolean listAll) {
    this.listAll = listAll;
  }

  /** Takes a fault after which the kernel could go on. */
  synchronized void report(Fault fault) {
    if (!listAll || listed.size() == MOST_LISTED) {
      throw new FaultException(fault);
    }
    if (seen.add(new Identity(fault))) {
      listed.add(fault);
    }
  }

  synchronized void stop(long group, Fault fault) {
    fatal.putIfAbsent(group, fault);
    firstStopped = fatal.firstKey();
  }

  /** Takes a fault that stops the launch, unless a race turns up to explain it. */
  synchronized void stopUnlessRace(long group, Fault fault) {
    doubtful.putIfAbsent(group, fault);
    doubtful.tailMap(doubtful.firstKey(), false).clear();
    anyDoubtful = true;
  }

  /** Ends the launch with no fault of the kernel's. */
  void abandon() {
    firstStopped = -1;
  }

  /** Whether a group need not run, since an earlier one has stopped the launch. */
  boolean supersede(long group) {
    return group > firstStopped;
  }

  boolean stopped() {
    return firstStopped != Long.MAX_VALUE || anyDoubtful;
  }

  synchronized List<Fault> all() {
    var all = new ArrayList<>(listed);
    var first = fatal.firstEntry();
    var suspect = doubtful.firstEntry();
    if (suspect != null
        && (first == null
            || (first.getKey() >= suspect.getKey() && first.getValue().kind() != FaultKind.RACE))) {
      all.add(suspect.getValue());
    } else if (first != null) {
      all.add(first.getValue());
    }
    return all;
  }
}
