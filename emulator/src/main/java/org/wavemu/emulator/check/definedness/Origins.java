package org.wavemu.emulator.check.definedness;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Graph;
import org.wavemu.emulator.lanes.Node;
import org.wavemu.emulator.lanes.Primitive;
import org.wavemu.emulator.lanes.Shuffle;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.wave.Attachment;
import org.wavemu.emulator.wave.Code;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Wave;

/**
 * Gives a value of a graph its origin: where its undefined bits were born, as a number from {@link
 * Definedness#birth}. An operation passes on the origin of its first undefined input.
 */
final class Origins {
  private static final Attachment<OfRegisters> REGISTERS =
      Attachment.of(OfRegisters.class, OfRegisters::new);

  private final Definedness device;
  private final Code code;
  private final Graph graph;
  private final Shadows shadows;
  private final IntUnaryOperator pcOfNode;
  private final Map<Node, Word> known = new HashMap<>();

  /** The origin of each place of a wave's frame, or 0 while it holds what the wave began with. */
  private static final class OfRegisters {
    int[] places = {};
  }

  Origins(Definedness device, Code code, Graph graph, Shadows shadows, IntUnaryOperator pcOfNode) {
    this.device = device;
    this.code = code;
    this.graph = graph;
    this.shadows = shadows;
    this.pcOfNode = pcOfNode;
  }

  static void reset(Wave wave) {
    OfRegisters origins = wave.state(REGISTERS);
    origins.places =
        origins.places.length == 0 ? new int[wave.code().layout().registersEnd()] : origins.places;
    Arrays.fill(origins.places, 0);
  }

  void bind(List<Word> results, List<Word> origins) {
    for (int i = 0; i < results.size(); i++) {
      known.put(results.get(i).node(), origins.get(i));
    }
  }

  Word of(Node node) {
    Word origin = known.get(node);
    if (origin == null) {
      origin = rule(node);
      known.put(node, origin);
    }
    return origin;
  }

  /** The origin of the first of these that is undefined. */
  Word ofFirst(List<Node> nodes) {
    Word origin = graph.word(0);
    for (Node node : nodes.reversed()) {
      origin = shadows.undefined(node).select(of(node), origin);
    }
    return origin;
  }

  /** Has each register that the block writes remember its origin. */
  void writeBack(Map<Integer, Node> outputs) {
    var origins = new HashMap<Integer, Word>();
    outputs.forEach((place, value) -> origins.put(place, ofOutput(place, value)));
    origins.forEach((place, origin) -> {
      int count = widthAt(place);
      graph.perform(
          (inputs, _) ->
              wave ->
                  System.arraycopy(
                      wave.frame(), inputs[0], wave.state(REGISTERS).places, place, count),
          List.of(count > 1 ? origin.row() : origin));
    });
  }

  /** Lanes that a write leaves alone are not read by it, so nothing is born in them. */
  private Word ofOutput(int place, Node value) {
    return value.primitive() == Primitive.SELECT
            && value.input(2).source().equals(new Node.Input(place))
        ? new Bit(value.input(0)).select(of(value), remembered(place))
        : of(value);
  }

  private Word rule(Node node) {
    return switch (node.source()) {
      case Node.Input(int place) when !Shadows.alwaysDefined(place, code.layout()) -> {
        String part = nameOf(place) + " is read here before anything wrote it";
        Word kept = remembered(place);
        int birth = device.birth(code, pcOfNode.applyAsInt(node.id()), part);
        yield kept.equalTo(0).select(graph.word(birth), kept);
      }
      case Node.Ballot _ -> inFirstUndefinedLane(node.input(0));
      case Node.Result _ -> ofEffect(node.input(0));
      case Node.Applied _ when node.primitive() == Primitive.SELECT -> {
        Word chosen = new Bit(node.input(0)).select(of(node.input(1)), of(node.input(2)));
        yield shadows.undefined(node.input(0)).select(of(node.input(0)), chosen);
      }
      default -> ofFirst(node.inputs());
    };
  }

  private Word ofEffect(Node performed) {
    if (((Node.Performed) performed.source()).effect() instanceof Shuffle) {
      Node source = performed.input(1);
      return shadows
          .undefined(source)
          .select(of(source), of(performed.input(0)).shuffle(new Word(source)));
    }
    Word origin = graph.word(0);
    for (Node input : performed.inputs().reversed()) {
      origin =
          shadows.undefined(input).ballot().isZero().select(origin, inFirstUndefinedLane(input));
    }
    return origin;
  }

  private Word inFirstUndefinedLane(Node node) {
    Wide lanes = shadows.undefined(node).ballot();
    Word inHigh = lanes.high().trailingZeros().add(32);
    return of(node).shuffle(lanes.low().equalTo(0).select(inHigh, lanes.low().trailingZeros()));
  }

  private Word remembered(int place) {
    int count = widthAt(place);
    return graph
        .perform(
            (_, results) ->
                wave ->
                    System.arraycopy(
                        wave.state(REGISTERS).places, place, wave.frame(), results[0], count),
            List.of(),
            1,
            count > 1)
        .getFirst();
  }

  private int widthAt(int place) {
    return place < Layout.SCALARS ? 1 : graph.lanes();
  }

  private String nameOf(int place) {
    Layout layout = code.layout();
    if (place < Layout.SCALARS) {
      return place == Layout.SCC ? "scc" : ScalarRegisters.name(place);
    }
    int register = (place - layout.row(0)) / layout.lanes();
    return register < layout.vgprs() ? "v" + register : "a" + (register - layout.vgprs());
  }
}
