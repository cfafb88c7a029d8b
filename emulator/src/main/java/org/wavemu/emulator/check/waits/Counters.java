package org.wavemu.emulator.check.waits;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX12;
import static org.wavemu.decoder.target.Generation.GFX9;
import static org.wavemu.emulator.check.waits.Queue.ASYNC;
import static org.wavemu.emulator.check.waits.Queue.LDS;
import static org.wavemu.emulator.check.waits.Queue.SCALAR;
import static org.wavemu.emulator.check.waits.Queue.STORE_DATA;
import static org.wavemu.emulator.check.waits.Queue.TENSOR;
import static org.wavemu.emulator.check.waits.Queue.TRANSLATION;
import static org.wavemu.emulator.check.waits.Queue.VECTOR_LOAD;
import static org.wavemu.emulator.check.waits.Queue.VECTOR_STORE;

import java.util.List;
import org.wavemu.decoder.instruction.Format;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.decoder.instruction.WaitCounts;
import org.wavemu.decoder.target.Target;

/**
 * A target's wait counters: which instructions raise them, and what a wait proves. The facts are
 * from "Data Dependency Resolution" in AMD's manuals, and from LLVM's SIInsertWaitcnts.
 */
public final class Counters {
  /** The limit of an instruction that does not wait for a queue. */
  public static final int NO_WAIT = Integer.MAX_VALUE;

  private static final int SIX_BITS = 63;
  private static final int FIVE_BITS = 31;

  private final Target target;
  private final WaitCounts largest;

  public Counters(Target target) {
    this.target = target;
    this.largest = WaitCounts.maximum(target);
  }

  Target target() {
    return target;
  }

  /** The queue of vector stores. */
  public Queue storeQueue() {
    return target.atLeast(GFX10) ? VECTOR_STORE : VECTOR_LOAD;
  }

  /** The queues in which an instruction takes a place until it has finished. */
  public List<Queue> queuesOf(Instruction instruction) {
    String name = instruction.name();
    return switch (instruction.format()) {
      case SMEM -> List.of(SCALAR);
      case DS -> List.of(name.contains("_async_") ? ASYNC : LDS);
      case SOP1, SOPP -> isMessage(name) ? List.of(SCALAR) : List.of();
      case FLAT -> name.contains("prefetch") ? List.of() : List.of(vectorQueue(instruction), LDS);
      case MUBUF, MTBUF, MIMG, GLOBAL, SCRATCH -> {
        if (name.contains("prefetch")) {
          yield List.of();
        } else if (name.startsWith("tensor_")) {
          yield List.of(TENSOR);
        }
        yield List.of(name.contains("_async_") ? ASYNC : vectorQueue(instruction));
      }
      default -> List.of();
    };
  }

  /**
   * Whether an instruction finishes after those before it in its queue, and before those after it.
   * Up to gfx9 a flat access may leave a counter early. gfx7 and gfx8 have no other way to global
   * memory, and compilers count on its order there.
   */
  public boolean keepsOrder(Instruction instruction, Queue queue) {
    if (instruction.format() == Format.FLAT && target.before(GFX10)) {
      return queue == VECTOR_LOAD && target.before(GFX9);
    }
    return queue != SCALAR && (queue != TRANSLATION || instruction.format() != Format.SMEM);
  }

  /** Whether two loads of a queue also write their registers in order. */
  boolean writesInOrder(Queue queue) {
    return queue == LDS || target.before(GFX12);
  }

  /**
   * How many entries a queue's counter holds. One more stalls the wave until the oldest is done.
   */
  public int capacity(Queue queue) {
    return switch (queue) {
      case VECTOR_LOAD -> largest.vm();
      case LDS -> largest.lgkm();
      case SCALAR -> target.atLeast(GFX12) ? FIVE_BITS : largest.lgkm();
      case STORE_DATA -> largest.exp();
      case VECTOR_STORE, TRANSLATION, ASYNC, TENSOR -> SIX_BITS;
    };
  }

  /** The name of a queue's counter. */
  public String counterOf(Queue queue) {
    boolean split = target.atLeast(GFX12);
    return switch (queue) {
      case VECTOR_LOAD -> split ? "loadcnt" : "vmcnt";
      case VECTOR_STORE -> split ? "storecnt" : "vscnt";
      case LDS -> split ? "dscnt" : "lgkmcnt";
      case SCALAR -> split ? "kmcnt" : "lgkmcnt";
      case STORE_DATA -> "expcnt";
      case TRANSLATION -> "xcnt";
      case ASYNC -> "asynccnt";
      case TENSOR -> "tensorcnt";
    };
  }

  /** How many entries of a queue may be in flight after an instruction, or {@link #NO_WAIT}. */
  public int limit(Instruction instruction, Queue queue) {
    String name = instruction.name();
    if (!name.startsWith("s_wait")) {
      return NO_WAIT;
    }
    int bits = instruction.get(Modifier.SIMM16) & 0xffff;
    int limit =
        switch (name) {
          case "s_wait_idle" -> 0;
          case "s_waitcnt" -> target.atLeast(GFX12) ? 0 : field(bits, queue);
          case "s_wait_loadcnt_dscnt" -> pairedField(bits, VECTOR_LOAD, queue);
          case "s_wait_storecnt_dscnt" -> pairedField(bits, VECTOR_STORE, queue);
          default -> name.endsWith(counterOf(queue)) ? bits & capacity(queue) : NO_WAIT;
        };
    return limit < capacity(queue) ? limit : NO_WAIT;
  }

  /** The instruction that waits until at most {@code limit} entries of a queue are in flight. */
  public String waitText(Queue queue, int limit) {
    String counter = counterOf(queue);
    if (target.atLeast(GFX12)) {
      return "s_wait_" + counter + " 0x" + Integer.toHexString(limit);
    }
    return queue == VECTOR_STORE
        ? "s_waitcnt_vscnt null, 0x" + Integer.toHexString(limit)
        : "s_waitcnt " + counter + "(" + limit + ")";
  }

  private Queue vectorQueue(Instruction instruction) {
    String name = instruction.name();
    boolean store = name.contains("_store") || name.contains("_atomic") || name.contains("_wb");
    return store && !instruction.has(Role.DST) ? storeQueue() : VECTOR_LOAD;
  }

  private static boolean isMessage(String name) {
    return name.startsWith("s_sendmsg")
        || name.equals("s_barrier_signal_isfirst")
        || name.equals("s_get_barrier_state");
  }

  private int field(int bits, Queue queue) {
    WaitCounts counts = WaitCounts.unpack(target, bits);
    return switch (queue) {
      case VECTOR_LOAD -> counts.vm();
      case LDS, SCALAR -> counts.lgkm();
      case STORE_DATA -> counts.exp();
      case VECTOR_STORE, TRANSLATION, ASYNC, TENSOR -> NO_WAIT;
    };
  }

  private static int pairedField(int bits, Queue upper, Queue queue) {
    return queue == upper ? bits >> 8 & SIX_BITS : queue == LDS ? bits & SIX_BITS : NO_WAIT;
  }
}
