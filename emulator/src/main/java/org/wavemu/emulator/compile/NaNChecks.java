package org.wavemu.emulator.compile;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.lanes.Node;
import org.wavemu.emulator.lanes.Op;
import org.wavemu.emulator.lanes.Primitive;

/**
 * Finds the few floats of a segment that must be tested for NaN. The host's NaNs are not AMD's, but
 * arithmetic passes a NaN on, so it is enough to test where a run of arithmetic ends.
 */
final class NaNChecks {
  private NaNChecks() {}

  /** The nodes to test, of those that vector code computes. */
  static Set<Node> of(List<Node> computed, Predicate<Node> leavesSegment) {
    // Where the host has a NaN, AMD has one with other bits, or for these, maybe a number.
    Set<Node> inexact = new HashSet<>();
    Set<Node> maybeNumbers = new HashSet<>();
    Set<Node> tested = new LinkedHashSet<>();
    for (Node node : computed) {
      Primitive primitive = node.primitive();
      boolean arithmetic = primitive != null && primitive.makesNaNs();
      for (Node input : node.inputs()) {
        if (!inexact.contains(input)) {
          continue;
        }
        if (arithmetic || changesOnlySign(primitive)) {
          inexact.add(node);
          if (maybeNumbers.contains(input)) {
            maybeNumbers.add(node);
          }
        } else if (maybeNumbers.contains(input) || !treatsNaNsAlike(primitive)) {
          tested.add(input);
        }
      }
      if (arithmetic) {
        inexact.add(node);
        if (hasOwnRule(node)) {
          maybeNumbers.add(node);
        }
      }
      if (inexact.contains(node) && leavesSegment.test(node)) {
        tested.add(node);
      }
    }
    return tested;
  }

  private static boolean hasOwnRule(Node node) {
    return node.source() instanceof Node.Applied(Op op)
        && op.primitive() != null
        && !op.equals(op.primitive().op());
  }

  private static boolean changesOnlySign(@Nullable Primitive primitive) {
    return switch (primitive) {
      case NEGATE_F32, ABS_F32, NEGATE_F64, ABS_F64 -> true;
      case null, default -> false;
    };
  }

  private static boolean treatsNaNsAlike(@Nullable Primitive primitive) {
    return switch (primitive) {
      case EQUAL_F32, LESS_F32, LESS_OR_EQUAL_F32, F32_TO_INT -> true;
      case EQUAL_F64, LESS_F64, LESS_OR_EQUAL_F64 -> true;
      case null, default -> false;
    };
  }
}
