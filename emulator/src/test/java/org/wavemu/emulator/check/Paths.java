package org.wavemu.emulator.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Printer;
import org.wavemu.decoder.target.Generation;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.check.sequence.Ledger;
import org.wavemu.emulator.check.sequence.Operation;
import org.wavemu.emulator.check.sequence.Route;
import org.wavemu.emulator.check.sequence.Suspicion;
import org.wavemu.emulator.check.sequence.Trait;
import org.wavemu.emulator.check.sequence.Walk;
import org.wavemu.emulator.lowering.Lowered;
import org.wavemu.emulator.wave.Code;
import org.wavemu.emulator.wave.Layout;

/**
 * Follows a function's branches both ways without running it, and collects what the ledgers
 * suspect. A compiler must make every such path safe, so a suspicion here is a false alarm.
 */
final class Paths {
  private static final BitSet NONE = new BitSet();

  /** How many different states are followed onwards from one address. */
  private static final int STATES_PER_ADDRESS = 6;

  private final Target target;
  private final int lanes;
  private final Code code;
  private final Map<Integer, List<Operation>> runs = new HashMap<>();

  private record Visit(int pc, List<Ledger> ledgers) {}

  Paths(Target target, int lanes, byte[] image) {
    this.target = target;
    this.lanes = lanes;
    this.code = new Code("paths", target, new Layout(lanes, 0, 0, 0, false), image, 0);
  }

  /** The first suspicion at each instruction, in order of address. */
  List<Suspicion> suspicions(int entry, int end) {
    var found = new TreeMap<Integer, Suspicion>();
    var seen = new HashMap<Integer, Set<List<Ledger>>>();
    var visits = new ArrayDeque<>(List.of(new Visit(entry, OrderChecks.ledgers(target, lanes))));
    while (!visits.isEmpty()) {
      Visit visit = visits.poll();
      Set<List<Ledger>> states = seen.computeIfAbsent(visit.pc, _ -> new HashSet<>());
      if (states.size() >= STATES_PER_ADDRESS || !states.add(visit.ledgers)) {
        continue;
      }
      List<Operation> run = runs.computeIfAbsent(visit.pc, pc -> runAt(pc, end));
      // Before gfx9, compilers use flat instructions for what they know to be global memory.
      var walk =
          new Walk(visit.ledgers, target.before(Generation.GFX9) ? Route.MEMORY : Route.BOTH);
      List<Ledger> after = walk.over(run, visit.ledgers);
      walk.suspicions().forEach(one -> found.putIfAbsent(one.operation().pc(), one));
      if (!run.isEmpty()) {
        successors(run.getLast()).forEach(pc -> visits.add(new Visit(pc, after)));
      }
    }
    return List.copyOf(found.values());
  }

  /** How many instructions have been decoded so far. */
  int instructions() {
    return runs.values().stream().mapToInt(List::size).sum();
  }

  String describe(Suspicion suspicion) {
    return "%s: 0x%x %s <- 0x%x %s: %s; %s"
        .formatted(
            target,
            suspicion.operation().pc(),
            Printer.print(suspicion.operation().instruction()),
            suspicion.earlier().pc(),
            Printer.print(suspicion.earlier().instruction()),
            suspicion.message(),
            suspicion.cure());
  }

  /** An instruction with no meaning lowered, so with no use of SCC or of indexed registers. */
  static Operation operationAt(Code code, int pc) {
    return new Operation(code, new Lowered(pc, code.instructionAt(pc), NONE, NONE));
  }

  private List<Operation> runAt(int start, int end) {
    var run = new ArrayList<Operation>();
    for (int pc = start; pc >= 0 && pc < end; ) {
      Instruction instruction = code.instructionAt(pc);
      // Register banks are applied only as code runs.
      if (instruction == null || instruction.name().equals("s_set_vgpr_msb")) {
        break;
      }
      var operation = operationAt(code, pc);
      run.add(operation);
      pc += instruction.size();
      if (operation.is(Trait.BRANCH) || operation.is(Trait.JUMP) || operation.is("s_endpgm")) {
        break;
      }
    }
    return run;
  }

  /** A call is not followed, and neither is what comes after it. */
  private static List<Integer> successors(Operation last) {
    if (!last.is(Trait.BRANCH)) {
      return List.of();
    }
    int taken = last.pc() + last.instruction().branchDistance();
    return last.is("s_branch")
        ? List.of(taken)
        : List.of(taken, last.pc() + last.instruction().size());
  }
}
