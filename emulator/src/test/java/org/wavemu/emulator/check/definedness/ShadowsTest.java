package org.wavemu.emulator.check.definedness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Graph;
import org.wavemu.emulator.lanes.LaneFunction;
import org.wavemu.emulator.lanes.Node;
import org.wavemu.emulator.lanes.Op;
import org.wavemu.emulator.lanes.Primitive;
import org.wavemu.emulator.lanes.Type;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.wave.Layout;

/** Holds the rules against what really changes when the undefined bits of the inputs do. */
class ShadowsTest {
  private static final int INPUTS = 4;
  private static final List<Primitive> PRIMITIVES = List.of(Primitive.values());
  private static final Layout LAYOUT = new Layout(32, INPUTS, 0, 0, true);
  private static final int[] SHADOWS = {0, 0, 0, -1, 1, 0xff, 0xff00, 0xffff0000, 0x80000000, 0x20};

  private final Random random = new Random(11);

  @Test
  void aBitThatCountsAsDefinedNeverChanges() {
    for (int round = 0; round < 1500; round++) {
      var graph = new Graph(LAYOUT.lanes());
      List<Word> words = randomWords(graph, 2 + round % 12);
      List<Word> shadows = words.stream().map(new Shadows(graph, LAYOUT)::of).toList();
      int[] frame = randomFrame();

      int[] changed = changes(graph, words, frame);

      long[] values = evaluate(graph, frame);
      for (int i = 0; i < words.size(); i++) {
        assertThat(changed[i] & ~(int) values[shadows.get(i).node().id()])
            .as("%s in %s", words.get(i), graph.nodes())
            .isZero();
      }
    }
  }

  @Test
  void definedInputsGiveDefinedResults() {
    for (int round = 0; round < 300; round++) {
      var graph = new Graph(LAYOUT.lanes());
      List<Word> shadows =
          randomWords(graph, 20).stream().map(new Shadows(graph, LAYOUT)::of).toList();
      var frame = new int[LAYOUT.temporaries()];
      System.arraycopy(randomFrame(), 0, frame, 0, INPUTS);

      long[] values = evaluate(graph, frame);

      assertThat(shadows).allMatch(shadow -> (int) values[shadow.node().id()] == 0);
    }
  }

  @Test
  void bitOperationsAndCallsFlagOnlyWhatCanChange() {
    Op lowByteTwice = Op.word2((a, b) -> (a & 0xff) * 0x101 | (b & 0xf0000));
    for (Op op : List.of(Primitive.AND.op(), Primitive.OR.op(), Primitive.XOR.op(), lowByteTwice)) {
      for (int round = 0; round < 100; round++) {
        var graph = new Graph(LAYOUT.lanes());
        Word result = op.word(graph.input(0, false), graph.input(1, false));
        Word shadow = new Shadows(graph, LAYOUT).of(result);
        int[] frame = randomFrame();

        int[] changed = changes(graph, List.of(result), frame);

        assertThat((int) evaluate(graph, frame)[shadow.node().id()]).isEqualTo(changed[0]);
      }
    }
  }

  private List<Word> randomWords(Graph graph, int operations) {
    var words = new ArrayList<Word>();
    for (int input = 0; input < INPUTS; input++) {
      words.add(graph.input(input, false));
    }
    words.add(graph.word(SHADOWS[random.nextInt(SHADOWS.length)]));
    for (int i = 0; i < operations; i++) {
      Op op = PRIMITIVES.get(random.nextInt(PRIMITIVES.size())).op();
      Node result =
          graph.apply(op, op.inputs().stream().map(type -> pick(words, type)).toArray(Node[]::new));
      switch (result.type()) {
        case WORD -> words.add(new Word(result));
        case BIT -> words.add(new Bit(result).toWord());
        case WIDE -> words.addAll(List.of(Wide.split(result).low(), Wide.split(result).high()));
      }
    }
    return words;
  }

  private Node pick(List<Word> words, Type type) {
    Word word = words.get(random.nextInt(words.size()));
    return switch (type) {
      case WORD -> word.node();
      case BIT -> word.bit(0).node();
      case WIDE -> new Wide(word, words.getLast()).node();
    };
  }

  private int[] randomFrame() {
    var frame = new int[LAYOUT.temporaries()];
    for (int input = 0; input < INPUTS; input++) {
      frame[input] =
          random.nextBoolean() ? random.nextInt() : SHADOWS[random.nextInt(SHADOWS.length)];
      frame[LAYOUT.shadow(input)] = SHADOWS[random.nextInt(SHADOWS.length)];
    }
    return frame;
  }

  /** For each word, the bits that other values of the undefined bits were seen to change. */
  private int[] changes(Graph graph, List<Word> words, int[] frame) {
    long[] actual = evaluate(graph, frame);
    var changed = new int[words.size()];
    for (int trial = 0; trial < 64; trial++) {
      int[] other = frame.clone();
      for (int input = 0; input < INPUTS; input++) {
        other[input] ^= random.nextInt() & frame[LAYOUT.shadow(input)];
      }
      long[] values = evaluate(graph, other);
      for (int i = 0; i < changed.length; i++) {
        int id = words.get(i).node().id();
        changed[i] |= (int) (values[id] ^ actual[id]);
      }
    }
    return changed;
  }

  private static long[] evaluate(Graph graph, int[] frame) {
    var values = new long[graph.nodes().size()];
    var in = new long[LaneFunction.MAX_INPUTS];
    for (Node node : graph.nodes()) {
      for (int i = 0; i < node.inputs().size(); i++) {
        in[i] = values[node.input(i).id()];
      }
      long value =
          switch (node.source()) {
            case Node.Input(int place) -> frame[place];
            case Node.Applied(Op op) -> op.function().apply(in[0], in[1], in[2], in[3]);
            default -> node.constant();
          };
      values[node.id()] = node.type() == Type.WIDE ? value : (int) value;
    }
    return values;
  }
}
