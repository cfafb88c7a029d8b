package org.wavemu.emulator.check.hazards;

import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.check.sequence.Operation;
import org.wavemu.emulator.check.sequence.Span;
import org.wavemu.emulator.check.sequence.Suspicion;
import org.wavemu.emulator.check.sequence.Trait;
import org.wavemu.emulator.check.sequence.Use;
import org.wavemu.emulator.check.sequence.Walk;
import org.wavemu.emulator.fault.FaultKind;

/**
 * Two instructions that must be kept apart when their parts share a register. If either part is
 * {@link Part#NOTHING}, it is enough that each has its own.
 */
final class Rule {
  /** How the two parts must meet. */
  enum Match {
    OVERLAP,
    SAME_REGISTERS,
    /** They overlap, and are not the same. */
    OTHER_REGISTERS,
    SAME_OPCODE,
    OTHER_OPCODE,
    /** Each has its part, and they need not overlap. */
    BOTH_PRESENT
  }

  /** The instructions with any of some traits and none of others. */
  record Side(long traits, long exceptions, Part part) {
    Side but(Trait... excepted) {
      return new Side(traits, Trait.set(excepted), part);
    }

    Side with(Part registers) {
      return new Side(traits, exceptions, registers);
    }

    boolean admits(Operation operation) {
      return operation.isAny(traits) && !operation.isAny(exceptions) && part.isIn(operation);
    }
  }

  private final String source;
  private final Side first;
  private final Side second;
  private final Match match;
  private final Gap gap;
  private final int[] distances;

  /**
   * A rule with one distance, or with one each for a first instruction of 2, 4, 8 and 16 passes.
   */
  Rule(String source, Side first, Side second, Match match, Gap gap, int... distances) {
    boolean related = first.part != Part.NOTHING && second.part != Part.NOTHING;
    this.source = source;
    this.first = first;
    this.second = second;
    this.match = related ? match : Match.BOTH_PRESENT;
    this.gap = gap;
    this.distances = distances.clone();
  }

  static Side any(Trait... traits) {
    return new Side(Trait.set(traits), 0, Part.NOTHING);
  }

  Gap gap() {
    return gap;
  }

  /** How far the second instruction must be from this one. It is 0 if this one starts no hazard. */
  int distanceAfter(Operation operation, Target target) {
    if (!first.admits(operation)) {
      return 0;
    }
    return distances.length == 1
        ? distances[0]
        : distances[Integer.numberOfTrailingZeros(Passes.of(operation, target)) - 1];
  }

  /**
   * Whether only {@code newer} matters from now on. A matrix instruction or a dot product does not
   * start on a register until the one before it is done with it.
   */
  boolean replaces(Operation newer, Operation older) {
    if (match == Match.BOTH_PRESENT) {
      return gap.least() == 0 && first.admits(newer);
    }
    boolean matrices = newer.is(Trait.MFMA) && older.is(Trait.MFMA);
    boolean dots = newer.is(Trait.DOT) && older.is(Trait.DOT);
    return newer.equals(older)
        || ((matrices || dots) && shared(older, newer, first.part, Match.OVERLAP) != null);
  }

  /** The fault if these two are too close, or null if they do not clash. */
  @Nullable Suspicion between(Operation earlier, Operation later, int distance, Target target) {
    if (!second.admits(later) || !opcodesMatch(earlier, later)) {
      return null;
    }
    String name = earlier.instruction().opcode().mnemonic();
    String message = "this comes too soon after " + name;
    String earlierPart = "the hazard starts here";
    if (match != Match.BOTH_PRESENT) {
      Clash clash = shared(earlier, later, second.part, match);
      if (clash == null) {
        return null;
      }
      String register = clash.later.nameShared(first.part.meaningOf(clash.earlier));
      message = register + " is " + verb(clash.later) + " too soon after " + name;
      earlierPart = clash.earlier.nameShared(clash.later) + " is " + verb(clash.earlier) + " here";
    }
    int needed = distanceAfter(earlier, target);
    if (gap == Gap.WAIT_STATES) {
      message += ": %d of %d wait states have passed".formatted(distance, needed);
    }
    return new Suspicion(
        FaultKind.HAZARD,
        later,
        message + " (" + source + ")",
        earlier,
        earlierPart,
        "needs " + gap.cure(needed - distance, target) + " before it",
        Walk.WHOLE_WAVE);
  }

  private record Clash(Span earlier, Span later) {}

  private boolean opcodesMatch(Operation earlier, Operation later) {
    return (match != Match.SAME_OPCODE && match != Match.OTHER_OPCODE)
        || later.is(earlier.instruction().name()) == (match == Match.SAME_OPCODE);
  }

  private @Nullable Clash shared(Operation earlier, Operation later, Part laterPart, Match how) {
    for (Span one : earlier.spans()) {
      if (!first.part.includes(one)) {
        continue;
      }
      for (Span other : later.spans()) {
        boolean excluded =
            how == (one.sameRegisters(other) ? Match.OTHER_REGISTERS : Match.SAME_REGISTERS);
        if (first.part.meaningOf(one).overlaps(other) && laterPart.includes(other) && !excluded) {
          return new Clash(one, other);
        }
      }
    }
    return null;
  }

  private static String verb(Span span) {
    return span.use() == Use.HARDWARE_REGISTER ? "used" : span.use().writes() ? "written" : "read";
  }
}
