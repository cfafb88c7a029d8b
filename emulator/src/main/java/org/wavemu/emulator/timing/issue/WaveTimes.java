package org.wavemu.emulator.timing.issue;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import org.wavemu.emulator.check.waits.Queue;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.wave.Layout;

/** One wave in time: what its next instruction must wait for. */
public final class WaveTimes {
  private static final int LONGEST_QUEUE = 64;
  private static final long LONG_AGO = -1_000_000;

  private final Gaps gaps;
  private final Simd simd;
  private final AluDelays delays = new AluDelays();
  private final Map<Queue, Recent> landings = new EnumMap<>(Queue.class);

  // For each register, when its last writer of a kind ran, or when it can be read or written.
  private final long[] scalarBySalu = new long[Layout.SCALARS];
  private final long[] scalarByValu = new long[Layout.SCALARS];
  private final long[] vectorReadable;
  private final long[] vectorWritable;

  private long next;
  private long lastSalu = LONG_AGO;
  private long lastValu = LONG_AGO;
  private long lastMaskWrite = LONG_AGO;
  private long controlReady;
  private long branchLands;
  private int fallThrough;
  private Stall cause = Stall.DEPENDENCY;

  /** A wave whose first instruction can issue at {@code start}. */
  public WaveTimes(Gpu gpu, Layout layout, Simd simd, long start) {
    this.gaps = Gaps.of(gpu);
    this.simd = simd;
    this.vectorReadable = new long[layout.vectorRegisters()];
    this.vectorWritable = new long[layout.vectorRegisters()];
    this.next = start;

    Arrays.fill(scalarBySalu, LONG_AGO);
    Arrays.fill(scalarByValu, LONG_AGO);
  }

  /** The cycle that the wave has reached. */
  public long now() {
    return next;
  }

  /** Why the wave was last held. */
  public Stall cause() {
    return cause;
  }

  public void hold(long until, Stall why) {
    if (until > next) {
      next = until;
      cause = why;
    }
  }

  /** Holds the wave until nothing but other waves' turns keeps an instruction from issuing. */
  public void await(Op op) {
    if (op.pc() != fallThrough) {
      hold(branchLands, Stall.BRANCH);
    }
    hold(delays.until(), Stall.DEPENDENCY);
    hold(dependenciesOf(op), Stall.DEPENDENCY);
    if (op.unit() == Unit.MATRIX) {
      hold(simd.freeAt(Unit.MATRIX), Stall.MATRIX_BUSY);
    } else if (op.unit() == Unit.TRANSCENDENTAL
        || (op.unit() == Unit.VECTOR && op.cost.busy() > 1)) {
      hold(simd.freeAt(Unit.TRANSCENDENTAL), Stall.VECTOR_BUSY);
    }
    for (Op.Wait wait : op.waits) {
      hold(landingsIn(wait.queue()).before(wait.limit()), causeOf(wait.queue()));
    }
  }

  private long dependenciesOf(Op op) {
    long bySalu = latest(scalarBySalu, op.scalarReads);
    long byValu = latest(scalarByValu, op.scalarReads) + gaps.valuToScalar();
    return switch (op.unit()) {
      case VECTOR, TRANSCENDENTAL, MATRIX ->
          Math.max(
              Math.max(bySalu + gaps.saluToVector(), latest(vectorWritable, op.vectorWrites)),
              simd.queuesVectorWork() ? 0 : latest(vectorReadable, op.vectorReads));
      case SCALAR -> Math.max(byValu, lastMaskWrite + gaps.saluAfterMask());
      case SCALAR_MEMORY -> Math.max(byValu, bySalu + gaps.saluToVector());
      case BRANCH -> Math.max(byValu, bySalu + gaps.saluToBranch());
      case VECTOR_MEMORY, LDS ->
          Math.max(
              Math.max(bySalu + gaps.saluToBranch(), lastValu + gaps.valuToMemory()),
              latest(vectorReadable, op.vectorReads));
      case BARRIER, CONTROL -> controlReady;
      case HINT ->
          Math.max(
              Math.max(
                  op.drainsVectorResults ? lastValu + gaps.valuToMemory() : 0,
                  op.drainsVectorMasks ? lastMaskWrite + gaps.valuToScalar() : 0),
              op.drainsScalarResults ? lastSalu + gaps.saluToVector() : 0);
    };
  }

  private Recent landingsIn(Queue queue) {
    return landings.computeIfAbsent(queue, _ -> new Recent(LONGEST_QUEUE));
  }

  private static Stall causeOf(Queue queue) {
    return switch (queue) {
      case LDS -> Stall.LDS;
      case SCALAR -> Stall.SCALAR_MEMORY;
      default -> Stall.VECTOR_MEMORY;
    };
  }

  /** Issues an instruction that was {@linkplain #await awaited} in its turn, and tells when. */
  public long issue(Op op, int passes) {
    Unit unit = op.unit();
    long result = 0;
    switch (unit) {
      case VECTOR, TRANSCENDENTAL, MATRIX -> result = issueVector(op, passes);
      case SCALAR, SCALAR_MEMORY -> issueScalar(op);
      case VECTOR_MEMORY, LDS -> {
        hold(simd.take(unit, next, op.cost.busy()), Stall.MEMORY_BUSY);
        fill(vectorWritable, op.vectorReads, next + gaps.sourceHold());
      }
      case BRANCH -> hold(simd.take(unit, next, op.cost.busy()), Stall.SCALAR_BUSY);
      case BARRIER, CONTROL, HINT -> {}
    }
    long issued = next;
    if (op.delay != null) {
      delays.expect(op.delay);
    } else if (unit != Unit.HINT) {
      delays.issued(unit, issued, result);
    }
    if (unit.compareTo(Unit.BRANCH) < 0) {
      controlReady = issued + gaps.control() + (unit == Unit.SCALAR ? excess(op) : 0);
    }
    branchLands = unit == Unit.BRANCH ? issued + gaps.branchTaken() : 0;
    fallThrough = op.pc() + op.instruction.size();
    next = issued + (long) op.cost.issue() * passes;
    return issued;
  }

  private int excess(Op op) {
    return op.cost.busy() - gaps.cadence();
  }

  private long issueVector(Op op, int passes) {
    hold(simd.acceptsVectorAt(), Stall.VECTOR_BUSY);
    long start = simd.runVector(op.cost, passes, next, latest(vectorReadable, op.vectorReads));
    long result = start + op.cost.latency();
    fill(vectorReadable, op.vectorWrites, result);
    // Distances count from when a plain instruction with as late a result would have started.
    long plainStart = op.unit() == Unit.MATRIX ? next : result - gaps.valuLatency();
    lastValu = Math.max(lastValu, plainStart);
    if (op.scalarWrites.length > 0) {
      lastMaskWrite = plainStart;
      fill(scalarByValu, op.scalarWrites, plainStart);
      fill(scalarBySalu, op.scalarWrites, LONG_AGO);
    }
    return result;
  }

  /** Scalar arithmetic and scalar memory instructions share their turns. */
  private void issueScalar(Op op) {
    long earliest = next;
    long start = simd.take(Unit.SCALAR, earliest, op.cost.busy());
    hold(start - (gaps.cadence() == 1 ? 1 : 0), Stall.SCALAR_BUSY);
    if (op.unit() == Unit.SCALAR) {
      lastSalu = start + excess(op);
      fill(scalarBySalu, op.scalarWrites, lastSalu);
      fill(scalarByValu, op.scalarWrites, LONG_AGO);
    }
  }

  /**
   * Notes when the memory instruction just issued is done. A counter falls in order.
   *
   * @param ldsDone the same for its part in LDS, which a flat instruction may have
   */
  public void lands(Op op, long done, long ldsDone) {
    for (Queue queue : op.queues) {
      Recent landed = landingsIn(queue);
      landed.add(Math.max(landed.before(0), queue == Queue.LDS ? ldsDone : done));
    }
  }

  private static long latest(long[] times, int[] registers) {
    long latest = LONG_AGO;
    for (int register : registers) {
      latest = Math.max(latest, times[register]);
    }
    return latest;
  }

  private static void fill(long[] times, int[] registers, long time) {
    for (int register : registers) {
      times[register] = time;
    }
  }
}
