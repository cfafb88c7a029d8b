package org.wavemu.emulator.timing.replay;

import org.wavemu.emulator.timing.issue.Op;
import org.wavemu.emulator.timing.issue.Stall;

/** What one instruction did in a replay, summed over the waves. */
public final class Site {
  private static final int STALLS = Stall.values().length;

  final Op op;
  final long[] cycles = new long[STALLS];

  /** The lines that were served by the unit's own cache, and then by each shared level. */
  final long[] served;

  long runs;
  long activeLanes;
  long lines;
  long leastLines;
  long ldsCycles;
  long leastLdsCycles;

  Site(Op op, int levels) {
    this.op = op;
    this.served = new long[1 + levels];
  }

  public Op op() {
    return op;
  }

  public long runs() {
    return runs;
  }

  /** The lanes that EXEC enabled, over all runs. */
  public long activeLanes() {
    return activeLanes;
  }

  /** The cycles that waves spent at this instruction for one reason. */
  public long cycles(Stall stall) {
    return cycles[stall.index()];
  }

  /** The cache lines that its vector accesses touched. */
  public long lines() {
    return lines;
  }

  /** The lines that they would have touched if the lanes' addresses lay together. */
  public long leastLines() {
    return leastLines;
  }

  /** The lines loaded from the unit's own cache for 0, and otherwise from that shared level. */
  public long served(int level) {
    return served[level];
  }

  public long ldsCycles() {
    return ldsCycles;
  }

  /** The LDS's cycles if there had been no bank conflict. */
  public long leastLdsCycles() {
    return leastLdsCycles;
  }
}
