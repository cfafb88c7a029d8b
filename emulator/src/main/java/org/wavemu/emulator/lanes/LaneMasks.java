package org.wavemu.emulator.lanes;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a lane mask into a bit for each lane, without the detour if it was just made from bits. */
final class LaneMasks {
  private LaneMasks() {}

  static Bit toBits(Wide mask) {
    Node low = mask.low().node();
    Graph graph = low.graph();
    if (mask.low().node().perLane() || mask.high().node().perLane()) {
      throw new IllegalArgumentException("a lane mask is one value for the wave");
    }
    return toBits(low, graph.lanes() == 32 ? low : mask.high().node());
  }

  /** In wave32 both words are the same node. */
  private static Bit toBits(Node low, Node high) {
    Graph graph = low.graph();
    if ((low.is(0) && high.is(0)) || (low.is(-1) && high.is(-1))) {
      return graph.bit(low.is(-1));
    }
    Bit direct = fromBallots(low, high);
    return direct != null
        ? direct
        : new Bit(graph.intern(new Node.LaneBit(), Type.BIT, true, List.of(low, high)));
  }

  private static @Nullable Bit fromBallots(Node low, Node high) {
    Primitive secondHalf = low.graph().lanes() == 32 ? Primitive.LOW : Primitive.HIGH;
    if (low.primitive() == Primitive.LOW && high.primitive() == secondHalf) {
      Node whole = low.input(0);
      boolean ballot = whole.source() instanceof Node.Ballot && whole.equals(high.input(0));
      return ballot ? new Bit(whole.input(0)) : null;
    }
    Primitive logic =
        switch (low.primitive()) {
          case AND -> Primitive.BOTH;
          case OR -> Primitive.EITHER;
          case XOR -> Primitive.DIFFER;
          case null, default -> null;
        };
    if (logic == null || high.primitive() != low.primitive() || !nearBallot(low, 3)) {
      return null;
    }
    return logic.op().bit(toBits(low.input(0), high.input(0)), toBits(low.input(1), high.input(1)));
  }

  private static boolean nearBallot(Node node, int depth) {
    return node.source() instanceof Node.Ballot
        || (depth > 0 && node.inputs().stream().anyMatch(input -> nearBallot(input, depth - 1)));
  }
}
