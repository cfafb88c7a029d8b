package org.wavemu.emulator.plan;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import org.wavemu.emulator.lanes.LaneFunction;
import org.wavemu.emulator.lanes.Node;

/**
 * Gives each value of a block a place in the frame. The temporaries are the constants, the other
 * scalars, the interpreter's operand rows, and then rows, which are reused once their value is
 * dead.
 */
final class Places {
  private static final int NONE = -1;
  private static final int CACHE_LINE_WORDS = 16;

  private final int lanes;
  private final int[] places;
  private final int[] lastUses;
  private final IntArrayList constants = new IntArrayList();
  private final List<IntArrayList> freeRowsByWidth =
      List.of(new IntArrayList(), new IntArrayList());
  private final int start;
  private int operandRows;
  private int end;

  Places(List<Node> nodes, int lanes, int start) {
    this.lanes = lanes;
    this.start = start;
    this.places = new int[nodes.size()];
    this.lastUses = new int[nodes.size()];
    Arrays.fill(places, NONE);
  }

  /** Keeps a row in the register that it is bound for. */
  void pin(Node node, int place) {
    places[node.id()] = place;
  }

  /** Places the values of nodes that run in this order, and of scalars that are read afterwards. */
  void assign(List<Node> order, List<Node> results) {
    for (int time = 0; time < order.size(); time++) {
      for (Node input : order.get(time).inputs()) {
        lastUses[input.id()] = time;
        placeLeaf(input);
      }
    }
    results.forEach(this::placeLeaf);
    end = start + constants.size();
    for (Node node : order) {
      for (Node value : Plan.valuesOf(node)) {
        if (!value.perLane()) {
          places[value.id()] = take(value.type().words());
        }
      }
    }
    take(Math.floorMod(start - end, CACHE_LINE_WORDS));
    operandRows = take(2 * LaneFunction.MAX_INPUTS * lanes);
    for (int time = 0; time < order.size(); time++) {
      placeRows(order.get(time), time);
    }
  }

  private void placeLeaf(Node node) {
    if (node.source() instanceof Node.Input(int place)) {
      places[node.id()] = place;
    } else if (node.isConstant() && places[node.id()] == NONE) {
      places[node.id()] = start + constants.size();
      for (int word = 0; word < node.type().words(); word++) {
        constants.add((int) (node.constant() >> (32 * word)));
      }
    }
  }

  /** An operation may overwrite its own inputs, lane by lane. An effect may not. */
  private void placeRows(Node node, int time) {
    boolean effect = node.source() instanceof Node.Performed;
    if (!effect) {
      release(node.inputs(), time);
    }
    for (Node value : Plan.valuesOf(node)) {
      if (places[value.id()] == NONE) {
        IntArrayList free = freeRowsByWidth.get(value.type().words() - 1);
        places[value.id()] = free.isEmpty() ? take(value.type().words() * lanes) : free.popInt();
      }
    }
    if (effect) {
      release(node.inputs(), time);
      release(Plan.valuesOf(node), time);
    }
  }

  private void release(List<Node> values, int time) {
    for (Node value : values) {
      if (value.perLane() && places[value.id()] >= start && lastUses[value.id()] <= time) {
        lastUses[value.id()] = Integer.MAX_VALUE;
        freeRowsByWidth.get(value.type().words() - 1).add(places[value.id()]);
      }
    }
  }

  private int take(int words) {
    end += words;
    return end - words;
  }

  int of(Node node) {
    return places[node.id()];
  }

  int[] constants() {
    return constants.toIntArray();
  }

  int operandRows() {
    return operandRows;
  }

  int end() {
    return end;
  }
}
