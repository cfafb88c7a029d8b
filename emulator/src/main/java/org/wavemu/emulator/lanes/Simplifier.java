package org.wavemu.emulator.lanes;

import static org.wavemu.emulator.lanes.Primitive.ADD;
import static org.wavemu.emulator.lanes.Primitive.AND;
import static org.wavemu.emulator.lanes.Primitive.HIGH;
import static org.wavemu.emulator.lanes.Primitive.JOIN;
import static org.wavemu.emulator.lanes.Primitive.LOW;
import static org.wavemu.emulator.lanes.Primitive.NOT;
import static org.wavemu.emulator.lanes.Primitive.OR;
import static org.wavemu.emulator.lanes.Primitive.SELECT;
import static org.wavemu.emulator.lanes.Primitive.SHIFT_LEFT;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Folds constants and identities. This is what lets a meaning be written in full generality: a
 * modifier that is absent, or an EXEC mask that is full, leaves no operation behind.
 */
final class Simplifier {
  private Simplifier() {}

  /** A simpler node with the value of {@code op} on these inputs, or null if there is none. */
  static @Nullable Node simplify(Op op, Node[] inputs) {
    Node folded = fold(op, inputs);
    Primitive primitive = op.primitive();
    if (folded != null || primitive == null) {
      return folded;
    }
    Node a = inputs[0];
    Node b = inputs[Math.min(1, inputs.length - 1)];
    if (a.isConstant() && commutes(primitive)) {
      return a.graph().apply(op, b, a);
    }
    return switch (primitive) {
      case ADD -> add(a, b);
      case SUBTRACT -> b.is(0) ? a : same(a, b) ? word(a, 0) : null;
      case MULTIPLY -> b.is(0) ? b : b.is(1) ? a : null;
      case MULTIPLY_HIGH_UNSIGNED -> width(a) + width(b) <= 32 ? word(a, 0) : null;
      case AND -> b.isConstant() ? mask(a, (int) b.constant()) : same(a, b) ? a : null;
      case OR -> b.is(0) || same(a, b) ? a : b.is(-1) ? b : null;
      case XOR -> b.is(0) ? a : same(a, b) ? word(a, 0) : null;
      case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_SIGNED -> shift(primitive, a, b);
      case EQUAL -> same(a, b) ? bit(a, true) : isZero(a, b);
      case NOT_EQUAL -> same(a, b) ? bit(a, false) : isNotZero(a, b);
      case LESS -> same(a, b) ? bit(a, false) : null;
      case LESS_UNSIGNED -> same(a, b) || b.is(0) ? bit(a, false) : null;
      case SELECT -> select(a, b, inputs[2]);
      case SELECT_RARELY -> a.isConstant() ? select(a, b, inputs[2]) : null;
      case BOTH -> b.is(1) || same(a, b) ? a : b.is(0) ? b : null;
      case EITHER -> b.is(0) || same(a, b) ? a : b.is(1) ? b : null;
      case DIFFER -> b.is(0) ? a : b.is(1) ? apply(NOT, a) : null;
      case NOT -> a.primitive() == NOT ? a.input(0) : null;
      case JOIN -> join(a, b);
      case LOW -> a.primitive() == JOIN ? a.input(0) : null;
      case HIGH -> a.primitive() == JOIN ? a.input(1) : null;
      default -> null;
    };
  }

  /** The bits of a word that are not known to be zero. */
  static int possibleOnes(Node.Source source, List<Node> inputs) {
    if (source instanceof Node.Constant(long bits)) {
      return (int) bits;
    }
    if (!(source instanceof Node.Applied(Op op)) || inputs.size() < 2) {
      return -1;
    }
    int a = inputs.get(0).possibleOnes();
    int b = inputs.get(1).possibleOnes();
    boolean fixedCount = inputs.get(1).isConstant();
    return switch (op.primitive()) {
      case AND -> a & b;
      case OR, XOR -> a | b;
      case SHIFT_LEFT -> fixedCount ? a << b : -1;
      case SHIFT_RIGHT -> fixedCount ? a >>> b : -1;
      case SELECT -> b | inputs.get(2).possibleOnes();
      case null, default -> -1;
    };
  }

  private static @Nullable Node fold(Op op, Node[] inputs) {
    var bits = new long[LaneFunction.MAX_INPUTS];
    for (int i = 0; i < inputs.length; i++) {
      if (!inputs[i].isConstant()) {
        return null;
      }
      bits[i] = inputs[i].constant();
    }
    long result = op.function().apply(bits[0], bits[1], bits[2], bits[3]);
    return inputs[0].graph().constant(op.result(), result);
  }

  private static boolean commutes(Primitive primitive) {
    return switch (primitive) {
      case ADD, MULTIPLY, AND, OR, XOR, EQUAL, NOT_EQUAL, BOTH, EITHER, DIFFER -> true;
      default -> false;
    };
  }

  private static @Nullable Node add(Node a, Node b) {
    if (b.isConstant() && a.primitive() == ADD && a.input(1).isConstant()) {
      return apply(ADD, a.input(0), apply(ADD, a.input(1), b));
    }
    return b.is(0) ? a : null;
  }

  private static @Nullable Node mask(Node a, int mask) {
    if ((a.possibleOnes() & mask) == 0) {
      return word(a, 0);
    }
    if ((a.possibleOnes() & ~mask) == 0) {
      return a;
    }
    Node relevant = relevantPart(a, mask);
    return same(relevant, a) ? null : apply(AND, relevant, word(a, mask));
  }

  private static @Nullable Node shift(Primitive shift, Node a, Node count) {
    if (!count.isConstant()) {
      return a.is(0) ? a : null;
    }
    int by = (int) count.constant() & 31;
    int kept = shift == SHIFT_LEFT ? -1 >>> by : -1 << by;
    if (by == 0 || (a.possibleOnes() & kept) == 0) {
      return by == 0 ? a : word(a, 0);
    }
    Node relevant = relevantPart(a, kept);
    return same(relevant, a) ? null : apply(shift, relevant, count);
  }

  /** A node that agrees with {@code a} on these bits, which undoes the packing of halves. */
  private static Node relevantPart(Node a, int bits) {
    if (a.primitive() == AND && a.input(1).isConstant() && (~a.input(1).constant() & bits) == 0) {
      return a.input(0);
    }
    if (a.primitive() == OR) {
      for (int side = 0; side < 2; side++) {
        if ((a.input(side).possibleOnes() & bits) == 0) {
          return a.input(1 - side);
        }
      }
    }
    return a;
  }

  private static @Nullable Node isZero(Node a, Node b) {
    Node opposite = isNotZero(a, b);
    return opposite == null ? null : apply(NOT, opposite);
  }

  /** Finds the bit that a word was made from, as when SCC is written and then tested. */
  private static @Nullable Node isNotZero(Node a, Node b) {
    boolean fromBit = a.primitive() == SELECT && a.input(1).is(1) && a.input(2).is(0);
    return b.is(0) && fromBit ? a.input(0) : null;
  }

  private static @Nullable Node select(Node condition, Node ifSet, Node ifClear) {
    if (condition.isConstant() || same(ifSet, ifClear)) {
      return condition.is(0) ? ifClear : ifSet;
    }
    return condition.primitive() == NOT ? apply(SELECT, condition.input(0), ifClear, ifSet) : null;
  }

  private static @Nullable Node join(Node low, Node high) {
    boolean halves = low.primitive() == LOW && high.primitive() == HIGH;
    return halves && same(low.input(0), high.input(0)) ? low.input(0) : null;
  }

  private static int width(Node word) {
    return 32 - Integer.numberOfLeadingZeros(word.possibleOnes());
  }

  private static boolean same(Node a, Node b) {
    return a.id() == b.id();
  }

  private static Node apply(Primitive primitive, Node... inputs) {
    return inputs[0].graph().apply(primitive.op(), inputs);
  }

  private static Node word(Node sibling, int value) {
    return sibling.graph().word(value).node();
  }

  private static Node bit(Node sibling, boolean value) {
    return sibling.graph().bit(value).node();
  }
}
