package org.wavemu.emulator.compile;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.wavemu.emulator.lanes.Node;
import org.wavemu.emulator.lanes.Primitive;
import org.wavemu.emulator.plan.Plan;
import org.wavemu.emulator.plan.Stage;

/**
 * What vector code must do for a segment.
 *
 * @param computed the nodes that it computes, in order; those for rare cases are left out
 * @param stored those whose values outlive the segment
 * @param rowsRead the places from which the segment, rare cases included, reads earlier values
 */
record SegmentUses(List<Node> computed, Set<Node> stored, Set<Integer> rowsRead) {
  static SegmentUses of(Plan plan, Stage.Segment segment) {
    Set<Node> readElsewhere = new HashSet<>();
    Set<Integer> rowsRead = new HashSet<>();
    for (Stage stage : plan.stages()) {
      Set<Node> own = new HashSet<>(stage.nodes());
      for (Node node : stage.nodes()) {
        for (Node input : node.inputs()) {
          if (input.perLane() && !own.contains(input)) {
            readElsewhere.add(input);
            if (stage.equals(segment)) {
              rowsRead.add(plan.placeOf(input));
            }
          }
        }
      }
    }
    Set<Node> stored = new HashSet<>();
    Set<Node> needed = new HashSet<>();
    List<Node> computed = new ArrayList<>();
    for (Node node : segment.nodes().reversed()) {
      if (node.perLane() && (readElsewhere.contains(node) || plan.isRegister(node))) {
        stored.add(node);
      }
      if (stored.contains(node) || needed.contains(node) || !node.perLane()) {
        computed.add(node);
        for (int i = 0; i < node.inputs().size(); i++) {
          if (node.primitive() != Primitive.SELECT_RARELY || i != 1) {
            needed.add(node.input(i));
          }
        }
      }
    }
    return new SegmentUses(computed.reversed(), stored, rowsRead);
  }
}
