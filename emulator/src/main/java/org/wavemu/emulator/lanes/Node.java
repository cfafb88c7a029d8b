package org.wavemu.emulator.lanes;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One value or effect of a {@link Graph}. Equal computations are the same node. */
public final class Node {
  /** How a node comes about. */
  public sealed interface Source {}

  /** A number, the same in all lanes. A word's is sign-extended. */
  public record Constant(long bits) implements Source {}

  /** What a place in the wave's frame holds when the graph begins. */
  public record Input(int place) implements Source {}

  /** An operation on the node's inputs, lane by lane. */
  public record Applied(Op op) implements Source {}

  /** Each lane's own bit of a mask, whose low and high words are the inputs. */
  public record LaneBit() implements Source {}

  /** The wide mask of the lanes in which the input is set. */
  public record Ballot() implements Source {}

  /** An effect, which has no value itself. Effects happen in the order they were made. */
  public record Performed(Effect effect, int results) implements Source {}

  /** One result of the effect that is the node's input. */
  public record Result(int index) implements Source {}

  private final Graph graph;
  private final int id;
  private final Source source;
  private final Type type;
  private final boolean perLane;
  private final List<Node> inputs;
  private final int possibleOnes;

  Node(Graph graph, int id, Source source, Type type, boolean perLane, List<Node> inputs) {
    this.graph = graph;
    this.id = id;
    this.source = source;
    this.type = type;
    this.perLane = perLane;
    this.inputs = inputs;
    this.possibleOnes = Simplifier.possibleOnes(source, inputs);
  }

  public Graph graph() {
    return graph;
  }

  /** The node's index in its graph, which is above those of its inputs. */
  public int id() {
    return id;
  }

  public Source source() {
    return source;
  }

  public Type type() {
    return type;
  }

  /** Whether each lane has a value of its own, rather than the wave one for all. */
  public boolean perLane() {
    return perLane;
  }

  public List<Node> inputs() {
    return inputs;
  }

  public Node input(int index) {
    return inputs.get(index);
  }

  /** The primitive that this node applies, if it applies one. */
  public @Nullable Primitive primitive() {
    return source instanceof Applied(Op op) ? op.primitive() : null;
  }

  public boolean isConstant() {
    return source instanceof Constant;
  }

  /** Whether this is the given constant. */
  public boolean is(long value) {
    return source instanceof Constant(long bits) && bits == value;
  }

  /** The value of a node that is a constant. */
  public long constant() {
    return ((Constant) source).bits();
  }

  /** The bits of a word that are not known to be zero. */
  public int possibleOnes() {
    return possibleOnes;
  }

  @Override
  public String toString() {
    return "n" + id + " = " + source + inputs.stream().map(input -> "n" + input.id).toList();
  }
}
