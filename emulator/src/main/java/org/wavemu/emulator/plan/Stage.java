package org.wavemu.emulator.plan;

import java.util.List;
import org.wavemu.emulator.lanes.Node;

/** A part of a block that runs to its end before the next begins. */
public sealed interface Stage {
  List<Node> nodes();

  /** An operation on scalars, a call for each lane, or an effect. */
  record Single(Node node) implements Stage {
    @Override
    public List<Node> nodes() {
      return List.of(node);
    }
  }

  /**
   * Operations in which no lane depends on another. The interpreter runs each over all lanes, and
   * compiled code runs all of them over one host vector of lanes at a time.
   */
  record Segment(List<Node> nodes) implements Stage {}
}
