package org.wavemu.emulator.check.definedness;

import static org.wavemu.decoder.instruction.ScalarRegisters.EXEC_HI;
import static org.wavemu.decoder.instruction.ScalarRegisters.EXEC_LO;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Effect;
import org.wavemu.emulator.lanes.Graph;
import org.wavemu.emulator.lanes.Node;
import org.wavemu.emulator.lanes.Op;
import org.wavemu.emulator.lanes.Primitive;
import org.wavemu.emulator.lanes.Shuffle;
import org.wavemu.emulator.lanes.Type;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.wave.Layout;

/**
 * Gives a value of a graph its shadow, whose set bits are the undefined ones, as further values of
 * the same graph.
 *
 * <p>A chain of additions needs only the lowest undefined bit of each step, and a chain of float
 * operations only whether there is any. Those are cheaper than the exact shadow, which is worked
 * out where the chain ends.
 */
final class Shadows {
  private final Graph graph;
  private final Layout layout;
  private final Map<Node, Word> words = new HashMap<>();
  private final Map<Node, Word> lowest = new HashMap<>();
  private final Map<Node, Word> any = new HashMap<>();
  private final Map<Node, Bit> bits = new HashMap<>();
  private final Map<Node, Wide> wides = new HashMap<>();
  private final Unions unions = new Unions();

  Shadows(Graph graph, Layout layout) {
    this.graph = graph;
    this.layout = layout;
  }

  /** Gives the results of an effect their shadows. */
  void bind(List<Word> results, List<Word> shadows) {
    for (int i = 0; i < results.size(); i++) {
      words.put(results.get(i).node(), shadows.get(i));
    }
  }

  Word of(Word value) {
    return word(value.node());
  }

  Wide of(Wide value) {
    return new Wide(of(value.low()), of(value.high()));
  }

  /** Whether any bit of a node, of any type, is undefined. */
  Bit undefined(Node node) {
    return node.type() == Type.BIT ? bit(node) : any(node).notEqualTo(0);
  }

  /** Whether any bit of any of these is undefined. */
  Bit undefined(List<Word> values) {
    return anyOf(values.stream().map(Word::node).toList()).notEqualTo(0);
  }

  /** Whether a place's contents are always defined. An undefined EXEC is a fault at once. */
  static boolean alwaysDefined(int place, Layout layout) {
    return place == Layout.LANE_IDS
        || place == Layout.PC
        || place == Layout.MODE
        || place == EXEC_LO
        || (place == EXEC_HI && layout.lanes() == 64);
  }

  private Word word(Node node) {
    return remembered(words, node, this::wordRule);
  }

  private Bit bit(Node node) {
    return remembered(bits, node, this::bitRule);
  }

  private Wide wide(Node node) {
    return remembered(wides, node, this::wideRule);
  }

  /** A word whose lowest set bit is the node's lowest undefined one. */
  private Word lowest(Node node) {
    return remembered(lowest, node, this::lowestRule);
  }

  /** A word that is zero if the node is wholly defined. */
  private Word any(Node node) {
    return remembered(any, node, this::anyRule);
  }

  private static <T> T remembered(Map<Node, T> known, Node node, Function<Node, T> rule) {
    T shadow = known.get(node);
    if (shadow == null) {
      shadow = rule.apply(node);
      known.put(node, shadow);
    }
    return shadow;
  }

  private Word wordRule(Node node) {
    return switch (node.source()) {
      case Node.Input(int place) when !alwaysDefined(place, layout) ->
          graph.input(layout.shadow(place), node.perLane());
      case Node.Result(int index) -> resultsOf(node.input(0)).get(index);
      case Node.Applied(Op op) when op.primitive() == null -> Probes.shadowOf(node, op, this).low();
      case Node.Applied _ -> primitiveRule(node);
      default -> graph.word(0);
    };
  }

  private Word primitiveRule(Node node) {
    Node a = node.input(0);
    Node b = node.inputs().getLast();
    return switch (node.primitive()) {
      case COPY, NEGATE_F32 -> word(a);
      case ABS_F32 -> word(a).and(Integer.MAX_VALUE);
      case REVERSE -> word(a).reverse();
      case LOW -> wide(a).low();
      case HIGH -> wide(a).high();
      case ADD, SUBTRACT, MULTIPLY -> lowest(node).or(lowest(node).negate());
      case XOR -> unions.of(word(a), word(b));
      case AND -> unlessMasked(a, new Word(a), b, new Word(b));
      case OR ->
          (a.possibleOnes() & b.possibleOnes()) == 0
              ? unions.of(word(a), word(b))
              : unlessMasked(a, new Word(a).not(), b, new Word(b).not());
      case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_SIGNED ->
          allIf(word(b).and(31).notEqualTo(0), opOf(node).word(word(a), new Word(b)));
      case SELECT -> selected(new Bit(a), new Word(node.input(1)), new Word(b));
      case SELECT_RARELY ->
          bit(a)
              .select(
                  graph.word(node.input(1).possibleOnes() | b.possibleOnes()),
                  new Bit(a).rarely(word(node.input(1)), word(b)));
      case MIN -> extreme(Primitive.LESS, a, b, a, b);
      case MAX -> extreme(Primitive.LESS, a, b, b, a);
      case MIN_UNSIGNED -> extreme(Primitive.LESS_UNSIGNED, a, b, a, b);
      case MAX_UNSIGNED -> extreme(Primitive.LESS_UNSIGNED, a, b, b, a);
      case BIT_COUNT, LEADING_ZEROS, TRAILING_ZEROS ->
          opOf(node).word(least(a)).notEqualTo(opOf(node).word(greatest(a))).select(0x3f, 0);
      case null, default -> anyOf(node.inputs()).notEqualTo(0).select(-1, 0);
    };
  }

  private Word lowestRule(Node node) {
    if (node.primitive() == Primitive.MULTIPLY) {
      // A factor's low zeros move the other's undefined bits up, or out.
      Word a = lowest(node.input(0));
      Word b = lowest(node.input(1));
      return a.multiply(b.or(new Word(node.input(1)))).or(b.multiply(new Word(node.input(0))));
    }
    return node.primitive() == Primitive.ADD || node.primitive() == Primitive.SUBTRACT
        ? unions.of(lowest(node.input(0)), lowest(node.input(1)))
        : word(node);
  }

  private Word anyRule(Node node) {
    if (node.type() == Type.BIT) {
      return bit(node).toWord();
    }
    return switch (node.primitive()) {
      case MULTIPLY -> lowest(node);
      case LOW, HIGH -> allOrNothing(node.input(0)) ? any(node.input(0)) : word(node);
      case ADD, SUBTRACT, COPY, JOIN, NEGATE_F32, NEGATE_F64 -> anyOf(node.inputs());
      case ABS_F32, ABS_F64 -> allOrNothing(node.input(0)) ? any(node.input(0)) : anyOfExact(node);
      case null, default -> allOrNothing(node) ? anyOf(node.inputs()) : anyOfExact(node);
    };
  }

  private static boolean allOrNothing(Node node) {
    Primitive primitive = node.primitive();
    return primitive != null && (primitive.makesNaNs() || primitive == Primitive.INT_TO_F32);
  }

  private Word anyOfExact(Node node) {
    return node.type() == Type.WIDE ? unions.of(wide(node).low(), wide(node).high()) : lowest(node);
  }

  Word anyOf(List<Node> nodes) {
    Word union = graph.word(0);
    for (Node node : nodes) {
      union = unions.of(union, any(node));
    }
    return union;
  }

  private Bit bitRule(Node node) {
    if (node.source() instanceof Node.LaneBit) {
      return new Wide(word(node.input(0)), word(node.input(1))).laneBit();
    } else if (node.isConstant()) {
      return graph.bit(false);
    }
    Op op = opOf(node);
    Node a = node.input(0);
    Node b = node.inputs().getLast();
    return switch (op.primitive()) {
      case null -> Probes.shadowOf(node, op, this).low().notEqualTo(0);
      case NOT -> bit(a);
      case DIFFER -> bit(a).or(bit(b));
      case BOTH -> bit(a).and(bit(b).or(new Bit(b))).or(bit(b).and(new Bit(a)));
      case EITHER -> bit(a).and(bit(b).or(new Bit(b).not())).or(bit(b).and(new Bit(a).not()));
      case EQUAL, NOT_EQUAL -> {
        Word unknown = unions.of(word(a), word(b));
        yield unknown.notEqualTo(0).and(new Word(a).xor(new Word(b)).andNot(unknown).equalTo(0));
      }
      case LESS_UNSIGNED -> orderUnknown(a, b);
      case LESS -> orderUnknown(unsigned(a), unsigned(b));
      default -> anyOf(node.inputs()).notEqualTo(0);
    };
  }

  private Wide wideRule(Node node) {
    if (node.source() instanceof Node.Ballot) {
      return bit(node.input(0)).ballot();
    } else if (node.isConstant()) {
      return graph.wide(0);
    }
    Op op = opOf(node);
    Node a = node.input(0);
    Node b = node.inputs().getLast();
    return switch (op.primitive()) {
      case null -> Probes.shadowOf(node, op, this);
      case JOIN -> new Wide(word(a), word(b));
      case NEGATE_F64 -> wide(a);
      case ABS_F64 -> wide(a).and(graph.wide(Long.MAX_VALUE));
      case SHIFT_LEFT_WIDE, SHIFT_RIGHT_WIDE, SHIFT_RIGHT_SIGNED_WIDE ->
          word(b).and(63).notEqualTo(0).select(graph.wide(-1), op.wide(wide(a), new Word(b)));
      default -> anyOf(node.inputs()).notEqualTo(0).select(graph.wide(-1), graph.wide(0));
    };
  }

  /** The results of an effect that is no access to memory are defined, unless it says otherwise. */
  private List<Word> resultsOf(Node performed) {
    var source = (Node.Performed) performed.source();
    List<Word> results = new ArrayList<>();
    graph
        .nodes()
        .subList(performed.id() + 1, performed.id() + 1 + source.results())
        .forEach(result -> results.add(new Word(result)));
    Effect onShadows = source.effect().onShadows();
    if (source.effect() instanceof Shuffle(int lanes, _)) {
      Word moved = word(performed.input(0)).shuffle(new Word(performed.input(1)));
      bind(results, List.of(allIf(word(performed.input(1)).and(lanes - 1).notEqualTo(0), moved)));
    } else if (onShadows != null) {
      List<Word> inputs = performed.inputs().stream().map(input -> word(input).row()).toList();
      bind(results, graph.perform(onShadows, inputs, results.size(), true));
    } else {
      bind(results, Collections.nCopies(results.size(), graph.word(0)));
    }
    return results.stream().map(this::of).toList();
  }

  /** A bit of one side is undefined unless the other side is sure to mask it. */
  private Word unlessMasked(Node a, Word aPasses, Node b, Word bPasses) {
    return word(a).and(word(b).or(bPasses)).or(word(b).and(aPasses));
  }

  private Word selected(Bit condition, Word ifSet, Word ifClear) {
    Word eitherWay = ifSet.xor(ifClear).or(of(ifSet)).or(of(ifClear));
    return bit(condition.node()).select(eitherWay, condition.select(of(ifSet), of(ifClear)));
  }

  private Word extreme(Primitive less, Node a, Node b, Node ifLess, Node otherwise) {
    return selected(new Bit(graph.apply(less.op(), a, b)), new Word(ifLess), new Word(otherwise));
  }

  /** Whether some values of the undefined bits make {@code a < b} true, and some false. */
  private Bit orderUnknown(Node a, Node b) {
    return least(a).lessThanUnsigned(greatest(b)).xor(greatest(a).lessThanUnsigned(least(b)));
  }

  private Word greatest(Node node) {
    return new Word(node).or(word(node));
  }

  private Word least(Node node) {
    return greatest(node).xor(word(node));
  }

  private static Node unsigned(Node signed) {
    return new Word(signed).xor(Integer.MIN_VALUE).node();
  }

  private Word allIf(Bit condition, Word otherwise) {
    return condition.select(graph.word(-1), otherwise);
  }

  private static Op opOf(Node node) {
    return ((Node.Applied) node.source()).op();
  }
}
