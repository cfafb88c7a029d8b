package org.wavemu.emulator.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import org.wavemu.emulator.lanes.Node;
import org.wavemu.emulator.lanes.Primitive;

/**
 * Orders the nodes that matter into few, long segments.
 *
 * <p>Time goes in rounds of three ticks: scalar operations, then segments, then effects and calls.
 * An effect runs as early as its inputs allow, so independent loads share a round. A segment's
 * operations run as late as their users allow, so few values outlive their segment.
 */
final class Schedule {
  private static final int SCALAR = 0;
  private static final int SEGMENT = 1;
  private static final int EFFECT = 2;
  private static final int ROUND = 3;

  /** The JIT's time grows faster than a method's length. */
  private static final int LONGEST_SEGMENT = 72;

  private final List<Node> nodes;
  private final BitSet live = new BitSet();
  private final BitSet usual = new BitSet();
  private final BitSet readFromFrame = new BitSet();
  private final BitSet busyTicks = new BitSet();
  private final int[] ticks;

  private Schedule(List<Node> nodes) {
    this.nodes = nodes;
    this.ticks = new int[nodes.size()];
  }

  static List<Stage> of(List<Node> nodes, Collection<Node> outputs) {
    var schedule = new Schedule(nodes);
    schedule.findUses(outputs);
    schedule.placeEarly();
    schedule.sinkSegments();
    return schedule.stages();
  }

  /** Marks the nodes that are needed at all, and those needed outside the rare cases. */
  private void findUses(Collection<Node> outputs) {
    for (Node output : outputs) {
      live.set(output.id());
      usual.set(output.id());
    }
    for (Node node : nodes.reversed()) {
      if (node.source() instanceof Node.Performed) {
        live.set(node.id());
        usual.set(node.id());
      }
      for (int i = 0; live.get(node.id()) && i < node.inputs().size(); i++) {
        int input = node.input(i).id();
        live.set(input);
        boolean rare =
            onlyForRareCases(node) || (node.primitive() == Primitive.SELECT_RARELY && i == 1);
        usual.set(input, usual.get(input) || !rare);
        readFromFrame.set(input, readFromFrame.get(input) || kind(node) != SEGMENT);
      }
    }
  }

  private boolean onlyForRareCases(Node node) {
    return !usual.get(node.id()) && node.perLane() && node.source() instanceof Node.Applied;
  }

  /** Whether each segment that needs a node computes it anew. */
  private boolean isRepeated(Node node) {
    return onlyForRareCases(node)
        || (node.source() instanceof Node.LaneBit && !readFromFrame.get(node.id()));
  }

  private int kind(Node node) {
    return switch (node.source()) {
      case Node.Constant _, Node.Input _ -> SCALAR;
      case Node.LaneBit _, Node.Ballot _ -> SEGMENT;
      case Node.Performed _, Node.Result _ -> EFFECT;
      case Node.Applied _ when !node.perLane() -> SCALAR;
      case Node.Applied _ -> node.primitive() != null || onlyForRareCases(node) ? SEGMENT : EFFECT;
    };
  }

  private void placeEarly() {
    int lastEffect = 0;
    for (int id = live.nextSetBit(0); id >= 0; id = live.nextSetBit(id + 1)) {
      Node node = nodes.get(id);
      boolean effect = node.source() instanceof Node.Performed;
      int ready = effect ? lastEffect : 0;
      for (Node input : node.inputs()) {
        ready = Math.max(ready, ticks[input.id()]);
      }
      ticks[id] = ready + Math.floorMod(kind(node) - ready, ROUND);
      lastEffect = effect ? ticks[id] : lastEffect;
      if (kind(node) == SEGMENT) {
        busyTicks.set(ticks[id]);
      }
    }
  }

  private void sinkSegments() {
    var deadlines = new int[nodes.size()];
    Arrays.fill(deadlines, busyTicks.length());
    for (int id = live.length() - 1; id >= 0; id = live.previousSetBit(id - 1)) {
      Node node = nodes.get(id);
      if (kind(node) == SEGMENT) {
        ticks[id] = busyTicks.previousSetBit(deadlines[id]);
      }
      for (Node input : node.inputs()) {
        deadlines[input.id()] = Math.min(deadlines[input.id()], ticks[id]);
      }
    }
  }

  private List<Stage> stages() {
    var order = new ArrayList<Node>();
    for (int id = live.nextSetBit(0); id >= 0; id = live.nextSetBit(id + 1)) {
      if (isWork(nodes.get(id)) && !isRepeated(nodes.get(id))) {
        order.add(nodes.get(id));
      }
    }
    order.sort(Comparator.comparingInt(node -> ticks[node.id()]));
    var stages = new ArrayList<Stage>();
    for (int start = 0, end; start < order.size(); start = end) {
      int tick = ticks[order.get(start).id()];
      end = start + 1;
      if (tick % ROUND != SEGMENT) {
        stages.add(new Stage.Single(order.get(start)));
        continue;
      }
      while (end < order.size() && ticks[order.get(end).id()] == tick) {
        end++;
      }
      addSegments(order.subList(start, end), stages);
    }
    return stages;
  }

  private void addSegments(List<Node> run, List<Stage> stages) {
    int length = Math.ceilDiv(run.size(), Math.ceilDiv(run.size(), LONGEST_SEGMENT));
    for (int start = 0; start < run.size(); start += length) {
      var segment = new LinkedHashSet<Node>();
      for (Node node : run.subList(start, Math.min(run.size(), start + length))) {
        addWithRepeatedInputs(node, segment);
      }
      stages.add(new Stage.Segment(List.copyOf(segment)));
    }
  }

  private void addWithRepeatedInputs(Node node, SequencedSet<Node> segment) {
    for (Node input : node.inputs()) {
      if (isRepeated(input) && !segment.contains(input)) {
        addWithRepeatedInputs(input, segment);
      }
    }
    segment.add(node);
  }

  private static boolean isWork(Node node) {
    return switch (node.source()) {
      case Node.Constant _, Node.Input _, Node.Result _ -> false;
      default -> true;
    };
  }
}
