package org.wavemu.emulator.timing.issue;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.AluDelay;
import org.wavemu.decoder.instruction.DependencyCounter;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.emulator.check.sequence.Operation;
import org.wavemu.emulator.check.sequence.Trait;
import org.wavemu.emulator.check.waits.Counters;
import org.wavemu.emulator.check.waits.Queue;
import org.wavemu.emulator.lowering.Lowered;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.wave.Code;
import org.wavemu.emulator.wave.Layout;

/** An instruction with all that the issue rules ask about it worked out. */
public final class Op {
  private static final Queue[] QUEUES = Queue.values();

  /** A wait until at most {@code limit} entries of a queue are in flight. */
  record Wait(Queue queue, int limit) {}

  final Instruction instruction;
  final Cost cost;
  final int[] scalarReads;
  final int[] scalarWrites;
  final int[] vectorReads;
  final int[] vectorWrites;
  final Queue[] queues;
  final Wait[] waits;
  final @Nullable AluDelay delay;
  final boolean drainsVectorResults;
  final boolean drainsVectorMasks;
  final boolean drainsScalarResults;
  private final int pc;
  private final double flopsPerLane;

  private Op(Costs costs, Counters counters, Code code, Lowered lowered) {
    int lanes = code.layout().lanes();
    var operation = new Operation(code, lowered);
    this.pc = lowered.pc();
    this.instruction = lowered.instruction();
    this.cost = costs.of(operation);
    this.flopsPerLane = Flops.perLane(instruction, lanes);
    var reads = (BitSet) lowered.reads().clone();
    if (!operation.is(Trait.SALU) && !operation.is(Trait.SMEM)) {
      reads.set(ScalarRegisters.EXEC_LO);
    }
    this.scalarReads = scalars(reads);
    this.scalarWrites = scalars(lowered.writes());
    this.vectorReads = vectors(reads);
    this.vectorWrites = vectors(lowered.writes());
    this.queues =
        cost.unit().isMemory()
            ? counters.queuesOf(instruction).toArray(Queue[]::new)
            : new Queue[0];
    this.waits = waitsOf(counters);
    this.delay =
        operation.is("s_delay_alu") ? AluDelay.unpack(instruction.get(Modifier.SIMM16)) : null;
    this.drainsVectorResults = operation.drains(DependencyCounter.VA_VDST);
    this.drainsVectorMasks =
        operation.drains(DependencyCounter.VA_SDST) || operation.drains(DependencyCounter.VA_VCC);
    this.drainsScalarResults = operation.drains(DependencyCounter.SA_SDST);
  }

  /** The instructions of a block, on a GPU. */
  public static List<Op> allOf(Gpu gpu, Code code, List<Lowered> block) {
    var costs = new Costs(gpu, code.target(), code.layout().lanes());
    var counters = new Counters(code.target());
    return block.stream().map(lowered -> new Op(costs, counters, code, lowered)).toList();
  }

  /** A full counter holds the wave as a wait does, and a wave ends only when all has landed. */
  private Wait[] waitsOf(Counters counters) {
    var found = new ArrayList<Wait>();
    for (Queue queue : queues) {
      found.add(new Wait(queue, counters.capacity(queue) - 1));
    }
    if (cost.unit() == Unit.CONTROL) {
      for (Queue queue : QUEUES) {
        int limit = instruction.name().equals("s_endpgm") ? 0 : counters.limit(instruction, queue);
        if (limit != Counters.NO_WAIT) {
          found.add(new Wait(queue, limit));
        }
      }
    }
    return found.toArray(Wait[]::new);
  }

  private static int[] scalars(BitSet registers) {
    return registers.get(0, Layout.MODE).stream().toArray();
  }

  private static int[] vectors(BitSet registers) {
    int end = Math.max(Lowered.FIRST_VECTOR, registers.length());
    return registers.get(Lowered.FIRST_VECTOR, end).stream().toArray();
  }

  public int pc() {
    return pc;
  }

  public Cost cost() {
    return cost;
  }

  public Unit unit() {
    return cost.unit();
  }

  public double flopsPerLane() {
    return flopsPerLane;
  }

  /** How many passes it takes under an EXEC mask. */
  public int passes(long exec) {
    return cost.twoPasses() && (int) exec != 0 && exec >>> 32 != 0 ? 2 : 1;
  }
}
