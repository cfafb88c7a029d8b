package org.wavemu.emulator.check.races;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.wavemu.emulator.access.Access;
import org.wavemu.emulator.access.Addresses;
import org.wavemu.emulator.lanes.Node;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.Allocation;

/**
 * The plain loads of a block that are still to be checked. Nothing between them changes what is
 * ordered, so one step can check them all afterwards, and the loads themselves run undisturbed.
 */
final class LoadBatch {
  private final List<Access> pending = new ArrayList<>();
  private int firstNode;

  /**
   * Adds a load. If its address comes from an earlier one, that is checked first: a value that was
   * read in a race may be no address at all.
   */
  void add(Lowering at, Access load) {
    var seen = new HashSet<Node>();
    if (!pending.isEmpty()
        && List.of(load.base(), load.offset()).stream()
            .anyMatch(part -> isLoaded(part.node(), seen))) {
      flush(at);
    }
    if (pending.isEmpty()) {
      firstNode = at.graph().nodes().size();
    }
    pending.add(load);
  }

  private boolean isLoaded(Node node, Set<Node> seen) {
    return node.id() >= firstNode
        && seen.add(node)
        && (node.source() instanceof Node.Result
            || node.inputs().stream().anyMatch(input -> isLoaded(input, seen)));
  }

  void flush(Lowering at) {
    for (Access.Path path : Access.Path.values()) {
      List<Access> loads = pending.stream().filter(load -> load.path() == path).toList();
      if (!loads.isEmpty()) {
        List<Word> operands =
            loads.stream().flatMap(load -> load.operands(List.of()).stream()).toList();
        at.graph().perform((inputs, _) -> bind(path, loads, inputs), operands);
      }
    }
    pending.clear();
  }

  private static Step bind(Access.Path path, List<Access> loads, int[] inputs) {
    var checks = new AccessCheck[loads.size()];
    for (int i = 0; i < checks.length; i++) {
      int[] own = Arrays.copyOfRange(inputs, i * Access.OPERANDS, (i + 1) * Access.OPERANDS);
      checks[i] = new AccessCheck(loads.get(i).locate(own), new int[0], AccessCheck.Site.LOAD);
    }
    if (path == Access.Path.LDS) {
      Arrays.sort(checks, Comparator.comparingInt(check -> check.addresses().offsets()));
      return new FromLds(checks);
    }
    return path == Access.Path.SCALAR ? new Scalar(checks) : new FromAnywhere(checks);
  }

  private static void checkInFull(AccessCheck load, Wave wave, GroupOrder group) {
    try {
      load.before(wave, group);
    } finally {
      group.unlock();
    }
  }

  /** Loads with the same offsets are next to each other, and share their copy in the log. */
  @SuppressWarnings("ArrayRecordComponent") // Steps are records for the JIT, and never compared.
  private record FromLds(AccessCheck[] loads) implements Step {
    @Override
    public void run(Wave wave) {
      GroupOrder group = RaceMonitor.orderOf(wave);
      if (group.waves.length == 1) {
        return;
      }
      if (group.lds.readyToLog(wave.index(), loads.length)) {
        log(wave, group.lds, group.waves[wave.index()].loadStamp());
        return;
      }
      for (AccessCheck load : loads) {
        checkInFull(load, wave, group);
      }
    }

    private void log(Wave wave, LdsHistory lds, long stamp) {
      int[] frame = wave.frame();
      int offsets = -1;
      int row = 0;
      for (AccessCheck load : loads) {
        Addresses addresses = load.addresses();
        if (addresses.offsets() != offsets) {
          offsets = addresses.offsets();
          row = lds.logRow(frame, offsets);
        }
        lds.log(
            stamp | addresses.pc(),
            row,
            addresses.lanes(wave),
            frame[addresses.baseLow()],
            addresses.bytes());
      }
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Steps are records for the JIT, and never compared.
  private record Scalar(AccessCheck[] loads) implements Step {
    @Override
    public void run(Wave wave) {
      for (AccessCheck load : loads) {
        Allocation near =
            wave.group()
                .memory()
                .near(wave.pair(load.addresses().baseLow(), load.addresses().baseHigh()));
        if (near != null && !near.isConstant()) {
          GroupOrder group = RaceMonitor.orderOf(wave);
          if (!group.logOf(near).needsNothing()) {
            checkInFull(load, wave, group);
          }
        }
      }
    }
  }

  /** Rows of a buffer that has had no store go straight to its log. */
  @SuppressWarnings("ArrayRecordComponent") // Steps are records for the JIT, and never compared.
  private record FromAnywhere(AccessCheck[] loads) implements Step {
    @Override
    public void run(Wave wave) {
      GroupOrder group = RaceMonitor.orderOf(wave);
      long stamp = group.waves[wave.index()].loadStamp();
      for (AccessCheck load : loads) {
        if (!absorbed(load, wave, group, stamp)) {
          checkInFull(load, wave, group);
        }
      }
    }

    private static boolean absorbed(AccessCheck load, Wave wave, GroupOrder group, long stamp) {
      Addresses addresses = load.addresses();
      long lanes = addresses.lanes(wave);
      Allocation buffer = addresses.holderOfAll(wave);
      if (buffer == null || !AccessCheck.isGlobal(buffer)) {
        return lanes == 0;
      }
      SharedHistory.Log log = group.logOf(buffer);
      long lowest = addresses.lowest(wave) - buffer.address();
      if (log.isLogging() && load.isOneRun(wave, lanes)) {
        long start = addresses.of(wave, Long.numberOfTrailingZeros(lanes)) - buffer.address();
        return log.absorbs(stamp | addresses.pc(), start, 4 * Long.bitCount(lanes));
      }
      return log.needsNothing(lowest, addresses.span(wave) + addresses.bytes());
    }
  }
}
