package org.wavemu.emulator.lanes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.wavemu.emulator.lanes.Node.Applied;
import org.wavemu.emulator.lanes.Node.Source;

/**
 * What a run of instructions computes: values, effects in their order, and the places of the wave's
 * frame that hold new values afterwards. It is simplified as it is built.
 */
public final class Graph {
  private final int lanes;
  private final List<Node> nodes = new ArrayList<>();
  private final Map<Computation, Node> known = new HashMap<>();
  private final Map<Performance, List<Word>> performed = new HashMap<>();
  private final SequencedMap<Integer, Node> outputs = new LinkedHashMap<>();

  private record Performance(Effect effect, List<Word> inputs) {}

  private record Computation(Source source, Type type, boolean perLane, List<Node> inputs) {}

  public Graph(int lanes) {
    this.lanes = lanes;
  }

  /** The wave size. */
  public int lanes() {
    return lanes;
  }

  public Word word(int value) {
    return new Word(constant(Type.WORD, value));
  }

  public Wide wide(long value) {
    return new Wide(word((int) value), word((int) (value >> 32)));
  }

  public Bit bit(boolean value) {
    return new Bit(constant(Type.BIT, value ? 1 : 0));
  }

  public F32 f32(float value) {
    return word(Float.floatToRawIntBits(value)).asF32();
  }

  public F64 f64(double value) {
    return wide(Double.doubleToRawLongBits(value)).asF64();
  }

  /** What a place of the frame holds at the start: a row of lanes, or one word. */
  public Word input(int place, boolean perLane) {
    return new Word(intern(new Node.Input(place), Type.WORD, perLane, List.of()));
  }

  /** Has a place of the frame hold a value at the end: a row of lanes, or one word. */
  public void output(int place, boolean perLane, Word value) {
    if (value.node().perLane() && !perLane) {
      throw new IllegalArgumentException("a value for each lane cannot go to a scalar");
    }
    if (value.equals(input(place, perLane))) {
      outputs.remove(place);
    } else {
      outputs.put(place, perLane ? value.row().node() : value.node());
    }
  }

  /** Performs an effect that has no results. */
  public void perform(Effect effect, List<Word> inputs) {
    perform(effect, inputs, 0, false);
  }

  /**
   * Performs an effect, whose results are rows if {@code perLane}. Pass {@link Word#row} of each
   * input that the effect reads as a row.
   */
  public List<Word> perform(Effect effect, List<Word> inputs, int results, boolean perLane) {
    var arguments = new ArrayList<Node>(inputs.size());
    for (Word input : inputs) {
      arguments.add(input.node());
    }
    Node cause = add(new Node.Performed(effect, results), Type.WORD, false, arguments);
    var values = new ArrayList<Word>(results);
    for (int i = 0; i < results; i++) {
      values.add(new Word(add(new Node.Result(i), Type.WORD, perLane, List.of(cause))));
    }
    return values;
  }

  /** The scalar results of an effect that depends on its inputs alone, and so is not repeated. */
  public List<Word> performOnce(Effect effect, List<Word> inputs, int results) {
    return performed.computeIfAbsent(
        new Performance(effect, inputs), _ -> perform(effect, inputs, results, false));
  }

  /** Every node so far, by id. An effect's results follow it directly. */
  public List<Node> nodes() {
    return Collections.unmodifiableList(nodes);
  }

  /** The final value of each place that changes. */
  public SequencedMap<Integer, Node> outputs() {
    return Collections.unmodifiableSequencedMap(outputs);
  }

  /** A node of its own with the same word, for when one value must be in two places. */
  public Node copy(Node word, boolean perLane) {
    return add(new Applied(Primitive.COPY.op()), Type.WORD, perLane, List.of(word));
  }

  /** Applies an operation to nodes. Meanings use the typed values instead. */
  public Node apply(Op op, Node... arguments) {
    boolean perLane = false;
    for (int i = 0; i < op.inputs().size(); i++) {
      if (arguments[i].type() != op.inputs().get(i)) {
        throw new IllegalArgumentException(op + " takes " + op.inputs());
      }
      perLane |= arguments[i].perLane();
    }
    Node simpler = Simplifier.simplify(op, arguments);
    return simpler != null
        ? simpler
        : intern(new Applied(op), op.result(), perLane, List.of(arguments));
  }

  Node constant(Type type, long bits) {
    return intern(new Node.Constant(type == Type.WIDE ? bits : (int) bits), type, false, List.of());
  }

  Node intern(Source source, Type type, boolean perLane, List<Node> inputs) {
    var computation = new Computation(source, type, perLane, inputs);
    Node node = known.get(computation);
    if (node == null) {
      node = add(source, type, perLane, inputs);
      known.put(computation, node);
    }
    return node;
  }

  private Node add(Source source, Type type, boolean perLane, List<Node> inputs) {
    var node = new Node(this, nodes.size(), source, type, perLane, inputs);
    nodes.add(node);
    return node;
  }
}
