package org.wavemu.emulator.lanes;

import static org.wavemu.emulator.lanes.Type.BIT;
import static org.wavemu.emulator.lanes.Type.WIDE;
import static org.wavemu.emulator.lanes.Type.WORD;

import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A pure operation on one lane: a {@link Primitive}, or a call of a Java method.
 *
 * <p>The interpreter makes a loop for each operation, so make each once, and keep it in a constant
 * or a cache.
 */
public final class Op {
  private final Type result;
  private final List<Type> inputs;
  private final LaneFunction function;
  private final @Nullable Primitive primitive;

  Op(Type result, List<Type> inputs, LaneFunction function, @Nullable Primitive primitive) {
    if (inputs.size() > LaneFunction.MAX_INPUTS) {
      throw new IllegalArgumentException("too many inputs: " + inputs);
    }
    this.result = result;
    this.inputs = inputs;
    this.function = function;
    this.primitive = primitive;
  }

  @FunctionalInterface
  public interface WordRelation {
    boolean test(int a, int b);
  }

  /** A call with any signature. */
  public static Op of(Type result, List<Type> inputs, LaneFunction function) {
    return new Op(result, inputs, function, null);
  }

  public static Op word1(IntUnaryOperator f) {
    return of(WORD, List.of(WORD), (a, _, _, _) -> f.applyAsInt((int) a));
  }

  public static Op word2(IntBinaryOperator f) {
    return of(WORD, List.of(WORD, WORD), (a, b, _, _) -> f.applyAsInt((int) a, (int) b));
  }

  public static Op wide1(LongUnaryOperator f) {
    return of(WIDE, List.of(WIDE), (a, _, _, _) -> f.applyAsLong(a));
  }

  public static Op relation(WordRelation f) {
    return of(BIT, List.of(WORD, WORD), (a, b, _, _) -> f.test((int) a, (int) b) ? 1 : 0);
  }

  /**
   * This call, declared to give the same result as a float primitive wherever that result is not a
   * NaN. It then runs as fast as the primitive, and keeps its own rule for NaNs.
   */
  public Op butForNaNsLike(Primitive arithmetic) {
    if (!arithmetic.makesNaNs() || !inputs.equals(arithmetic.op().inputs)) {
      throw new IllegalArgumentException(arithmetic + " cannot stand in for this operation");
    }
    return new Op(result, inputs, function, arithmetic);
  }

  public Type result() {
    return result;
  }

  public List<Type> inputs() {
    return inputs;
  }

  public LaneFunction function() {
    return function;
  }

  /** The primitive that vector code uses for this, or null if it is a plain call. */
  public @Nullable Primitive primitive() {
    return primitive;
  }

  /** Applies this operation, which gives a word. */
  public Word word(Value... arguments) {
    return new Word(apply(arguments));
  }

  /** Applies this operation, which gives a wide. */
  public Wide wide(Value... arguments) {
    return Wide.split(apply(arguments));
  }

  /** Applies this operation, which gives a bit. */
  public Bit bit(Value... arguments) {
    return new Bit(apply(arguments));
  }

  private Node apply(Value... arguments) {
    var nodes = new Node[arguments.length];
    for (int i = 0; i < nodes.length; i++) {
      nodes[i] = arguments[i].node();
    }
    return nodes[0].graph().apply(this, nodes);
  }

  @Override
  public String toString() {
    return primitive == null ? "call" : primitive.name();
  }
}
