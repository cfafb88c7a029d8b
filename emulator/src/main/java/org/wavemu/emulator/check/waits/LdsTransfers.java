package org.wavemu.emulator.check.waits;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.target.Generation;
import org.wavemu.emulator.access.Access;
import org.wavemu.emulator.access.Addresses;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.lanes.Effect;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.lowering.Monitor;
import org.wavemu.emulator.wave.Attachment;
import org.wavemu.emulator.wave.Code;
import org.wavemu.emulator.wave.Group;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.AddressSpace;

/**
 * Finds a wave that reads LDS before its own transfer from memory has arrived there. That depends
 * on addresses, so it costs a step at each access, but only in kernels that have such a transfer.
 */
public final class LdsTransfers implements Monitor {
  private static final Attachment<InFlight> IN_FLIGHT =
      Attachment.of(InFlight.class, InFlight::new);
  private static final List<Queue> QUEUES = List.of(Queue.VECTOR_LOAD, Queue.ASYNC, Queue.TENSOR);

  private final Code code;
  private final Counters counters;

  /** Decided by the first group, before any block is lowered. */
  private volatile @Nullable Boolean watching;

  public LdsTransfers(Code code) {
    this.code = code;
    this.counters = new Counters(code.target());
  }

  @Override
  public void groupBegins(Group group) {
    if (watching == null) {
      watching = group.lds().size() > 0 && hasTransfer(group.wave(0).pc());
    }
    for (int i = 0; watching() && i < group.waveCount(); i++) {
      group.wave(i).state(IN_FLIGHT).landAll();
    }
  }

  @Override
  public void beforeInstruction(Lowering at) {
    if (!watching()) {
      return;
    }
    Instruction instruction = at.instruction();
    List<Queue> entered = counters.queuesOf(instruction);
    for (int i = 0; i < QUEUES.size(); i++) {
      Queue queue = QUEUES.get(i);
      // The wave may learn of these transfers' end from the LDS barrier, with no wait.
      boolean signals = queue == Queue.ASYNC && instruction.name().contains("_async_barrier_");
      int limit = signals ? 0 : counters.limit(instruction, queue);
      if (limit != Counters.NO_WAIT) {
        at.perform(new Wait(i, limit));
      } else if (entered.contains(queue) && queue != Queue.TENSOR) {
        at.perform(new Issue(i, counters.capacity(queue)));
      }
    }
  }

  /** A tensor copy branches to itself until it is done, and takes its place in the queue then. */
  @Override
  public void branches(Lowering at, Word again) {
    if (watching() && queueOf(at.instruction()) == Queue.TENSOR) {
      var issue = new Issue(QUEUES.indexOf(Queue.TENSOR), counters.capacity(Queue.TENSOR));
      at.graph().perform((inputs, _) -> new Unless(inputs[0], issue), List.of(again));
    }
  }

  @Override
  public void accessed(Lowering at, Access access, List<Word> data, List<Word> results) {
    if (!watching() || access.path() != Access.Path.LDS) {
      return;
    }
    Queue queue = queueOf(at.instruction());
    boolean delivers = queue != null && access.kind() == Access.Kind.STORE;
    Effect effect;
    if (delivers && access.bytes() >= Integer.BYTES) {
      int index = QUEUES.indexOf(queue);
      int ahead = queue == Queue.TENSOR ? 1 : 0;
      effect = (inputs, _) -> new Deliver(access.locate(inputs), index, ahead);
    } else if (queue != null && access.kind() == Access.Kind.ATOMIC) {
      effect = (inputs, _) -> new Signal(access.locate(inputs), QUEUES.indexOf(queue));
    } else if (queue == null && access.kind() != Access.Kind.STORE) {
      effect = (inputs, _) -> new Read(access.locate(inputs), counters);
    } else {
      return;
    }
    at.graph().perform(effect, access.operands(List.of()));
  }

  private boolean watching() {
    return Objects.equals(watching, true);
  }

  /** The queue of a transfer to LDS, or null for any other instruction. */
  private @Nullable Queue queueOf(Instruction instruction) {
    boolean toLds = instruction.has(Modifier.LDS) || instruction.name().contains("_lds");
    return instruction.format().isVectorMemory() && toLds && instruction.name().contains("_load")
        ? counters.queuesOf(instruction).getLast()
        : null;
  }

  /** Reads the kernel up to the end that no branch passes. The functions it calls are left out. */
  private boolean hasTransfer(int entry) {
    Generation generation = code.target().generation();
    if (generation == Generation.GFX11 || generation == Generation.GFX12) {
      return false;
    }
    int furthest = entry;
    for (int pc = entry; ; ) {
      Instruction instruction = code.instructionAt(pc);
      if (instruction == null || (instruction.name().equals("s_endpgm") && pc >= furthest)) {
        return false;
      } else if (queueOf(instruction) != null) {
        return true;
      } else if (instruction.isRelativeBranch()) {
        furthest = Math.max(furthest, pc + instruction.branchDistance());
      }
      pc += instruction.size();
    }
  }

  private record Issue(int queue, int capacity) implements Step {
    @Override
    public void run(Wave wave) {
      wave.state(IN_FLIGHT).issue(queue, capacity);
    }
  }

  private record Unless(int place, Step step) implements Step {
    @Override
    public void run(Wave wave) {
      if (wave.frame()[place] == 0) {
        step.run(wave);
      }
    }
  }

  private record Wait(int queue, int limit) implements Step {
    @Override
    public void run(Wave wave) {
      wave.state(IN_FLIGHT).await(queue, limit);
    }
  }

  /** A tensor copy that arrives at an LDS barrier needs no wait. It has yet to take its place. */
  private record Signal(Addresses addresses, int queue) implements Step {
    @Override
    public void run(Wave wave) {
      if (addresses.lanes(wave) != 0) {
        wave.state(IN_FLIGHT).await(queue, -1);
      }
    }
  }

  private record Deliver(Addresses addresses, int queue, int ahead) implements Step {
    @Override
    public void run(Wave wave) {
      InFlight inFlight = wave.state(IN_FLIGHT);
      InFlight.Transfer transfer = inFlight.latest(queue, ahead, addresses.pc());
      for (long lanes = addresses.lanes(wave); lanes != 0; lanes &= lanes - 1) {
        long offset = offsetOf(addresses, wave, lanes);
        if (offset < wave.group().lds().size()) {
          inFlight.mark(transfer, (int) offset, addresses.bytes());
        }
      }
    }
  }

  private record Read(Addresses addresses, Counters counters) implements Step {
    @Override
    public void run(Wave wave) {
      InFlight inFlight = wave.state(IN_FLIGHT);
      for (long lanes = addresses.lanes(wave); lanes != 0; lanes &= lanes - 1) {
        long offset = offsetOf(addresses, wave, lanes);
        InFlight.Transfer transfer = inFlight.find(offset, addresses.bytes());
        if (transfer != null) {
          String message =
              "LDS at 0x%x is read while the transfer that writes it has not been waited for"
                  .formatted(offset);
          String wait = counters.waitText(QUEUES.get(transfer.queue()), inFlight.younger(transfer));
          Fault fault =
              wave.fault(FaultKind.MISSING_WAIT, addresses.pc(), Long.lowestOneBit(lanes), message)
                  .with(wave.other(transfer.pc(), "the transfer starts here"))
                  .curedBy("needs `" + wait + "`");
          wave.group().report(fault);
          return;
        }
      }
    }
  }

  /** Where in LDS the first of some lanes points. */
  private static long offsetOf(Addresses addresses, Wave wave, long lanes) {
    return addresses.of(wave, Long.numberOfTrailingZeros(lanes)) - AddressSpace.LDS_APERTURE;
  }
}
