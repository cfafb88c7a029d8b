package org.wavemu.emulator.timing.issue;

import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.device.Parameter;

/** The units of one SIMD, each with the cycle from which it is free. They serve waves in turn. */
public final class Simd {
  private static final int UNITS = Unit.values().length;

  private final long[] free = new long[UNITS];
  private final long[] busy = new long[UNITS];

  /** When each of the last vector instructions left the queue before the ALU; empty if none. */
  private final long[] queue;

  private int oldestQueued;
  private long vectorIssueFree;

  public Simd(Gpu gpu) {
    this.queue = new long[gpu.whole(Parameter.VALU_QUEUE)];
  }

  /** The cycles for which a unit has been taken. */
  public long busyCycles(Unit unit) {
    return busy[unit.index()];
  }

  /** Whether vector instructions wait for their operands in the ALU, where they hold all waves. */
  boolean queuesVectorWork() {
    return queue.length > 0;
  }

  long freeAt(Unit unit) {
    return free[unit.index()];
  }

  /** Takes a unit as soon as it is free, and gives that cycle. */
  long take(Unit unit, long earliest, int cycles) {
    long start = Math.max(earliest, freeAt(unit));
    free[unit.index()] = start + cycles;
    busy[unit.index()] += cycles;
    return start;
  }

  /** The first cycle at which the vector ALU, or its queue, accepts an instruction. */
  long acceptsVectorAt() {
    return queuesVectorWork()
        ? Math.max(vectorIssueFree, queue[oldestQueued])
        : freeAt(Unit.VECTOR);
  }

  /** Runs a vector instruction that was issued at {@code issued}, and tells when it starts. */
  long runVector(Cost cost, int passes, long issued, long operandsReady) {
    long start = take(Unit.VECTOR, Math.max(issued, operandsReady), cost.busy() * passes);
    if (cost.beside() > 0) {
      take(cost.unit(), start, cost.beside() * passes);
    }
    if (queuesVectorWork()) {
      vectorIssueFree = issued + (long) cost.issue() * passes;
      queue[oldestQueued] = start + 1;
      oldestQueued = oldestQueued + 1 == queue.length ? 0 : oldestQueued + 1;
    }
    return start;
  }
}
