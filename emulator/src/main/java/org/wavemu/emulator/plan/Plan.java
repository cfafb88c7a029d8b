package org.wavemu.emulator.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.wavemu.emulator.lanes.Graph;
import org.wavemu.emulator.lanes.Node;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Step;

/**
 * A block, ready to interpret or compile: its stages in order, and a place for each value. Vector
 * registers are written as their values are made, and scalar ones after the last stage.
 *
 * <p>A row of wides is a row of low words and then a row of high words.
 */
public final class Plan {
  private final Layout layout;
  private final List<Step> prelude;
  private final List<Stage> stages;
  private final Map<Integer, Node> scalarOutputs = new LinkedHashMap<>();
  private final Places places;

  /** Plans a graph, with steps to run before it. */
  public Plan(Graph graph, Layout layout, List<Step> prelude) {
    this.layout = layout;
    this.prelude = prelude;
    Map<Integer, Node> rowOutputs = new LinkedHashMap<>();
    var outputs = new HashSet<Node>();
    graph
        .outputs()
        .forEach((place, value) -> {
          // A register's old value may be overwritten before it is stored, and a row has one place.
          boolean shared =
              value.source() instanceof Node.Input || (value.perLane() && outputs.contains(value));
          Node own = shared ? graph.copy(value, value.perLane()) : value;
          outputs.add(own);
          (own.perLane() ? rowOutputs : scalarOutputs).put(place, own);
        });
    stages = Schedule.of(graph.nodes(), outputs);
    Map<Node, Integer> pinned = pin(graph, rowOutputs);
    places = new Places(graph.nodes(), layout.lanes(), layout.temporaries());
    pinned.forEach(places::pin);
    places.assign(order(), List.copyOf(scalarOutputs.values()));
  }

  /**
   * Chooses the nodes that write registers. A value goes straight to its register unless the old
   * value there is still needed; then a copy at the end moves it.
   */
  private Map<Node, Integer> pin(Graph graph, Map<Integer, Node> rowOutputs) {
    var madeAt = new int[graph.nodes().size()];
    Map<Integer, Integer> neededUntil = new LinkedHashMap<>();
    int time = 0;
    for (Node node : order()) {
      time += 2;
      for (Node value : valuesOf(node)) {
        // An effect's results may not overlap its inputs.
        madeAt[value.id()] = value.source() instanceof Node.Result ? time - 1 : time;
      }
      for (Node input : node.inputs()) {
        if (input.source() instanceof Node.Input(int place)) {
          neededUntil.put(place, time);
        }
      }
    }
    Map<Node, Integer> pinned = new LinkedHashMap<>();
    var copies = new ArrayList<Node>();
    rowOutputs.forEach((place, value) -> {
      boolean direct = neededUntil.getOrDefault(place, 0) <= madeAt[value.id()];
      if (!direct) {
        copies.add(graph.copy(value, true));
      }
      pinned.put(direct ? value : copies.getLast(), place);
    });
    if (!copies.isEmpty()) {
      if (stages.getLast() instanceof Stage.Segment) {
        copies.addAll(0, stages.removeLast().nodes());
      }
      stages.add(new Stage.Segment(copies));
    }
    return pinned;
  }

  private List<Node> order() {
    var order = new ArrayList<Node>();
    stages.forEach(stage -> order.addAll(stage.nodes()));
    return order;
  }

  /** The values that running a node makes: its own, or an effect's results. */
  public static List<Node> valuesOf(Node node) {
    return node.source() instanceof Node.Performed(_, int results)
        ? node.graph().nodes().subList(node.id() + 1, node.id() + 1 + results)
        : List.of(node);
  }

  public int lanes() {
    return layout.lanes();
  }

  public List<Step> prelude() {
    return prelude;
  }

  public List<Stage> stages() {
    return stages;
  }

  /** The value that each scalar register gets after the last stage. */
  public Map<Integer, Node> scalarOutputs() {
    return scalarOutputs;
  }

  public int placeOf(Node node) {
    return places.of(node);
  }

  public int[] placesOf(List<Node> nodes) {
    var found = new int[nodes.size()];
    Arrays.setAll(found, i -> placeOf(nodes.get(i)));
    return found;
  }

  /** Whether a row is a register, which the next block may read. */
  public boolean isRegister(Node row) {
    return placeOf(row) < layout.temporaries();
  }

  /** Where {@link #constants} go. */
  public int constantsPlace() {
    return layout.temporaries();
  }

  public int[] constants() {
    return places.constants();
  }

  /** Two spare rows for each input of an operation. */
  public int operandRows() {
    return places.operandRows();
  }

  /** How long a frame the block needs. */
  public int frameSize() {
    return places.end();
  }
}
