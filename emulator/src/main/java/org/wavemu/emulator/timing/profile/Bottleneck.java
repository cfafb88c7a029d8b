package org.wavemu.emulator.timing.profile;

import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.wavemu.emulator.timing.issue.Stall;
import org.wavemu.emulator.timing.replay.Replay;
import org.wavemu.emulator.timing.trace.Placement;

/** Says in one sentence what limits a kernel. */
public final class Bottleneck {
  /** A part that is busy for this share of the time sets the pace. */
  private static final double SATURATED = 0.7;

  private static final double WORTH_A_MENTION = 1.5;

  private final KernelProfile kernel;

  private Bottleneck(KernelProfile kernel) {
    this.kernel = kernel;
  }

  public static String of(KernelProfile kernel) {
    var bottleneck = new Bottleneck(kernel);
    Replay.Usage busiest = kernel.usage().getFirst();
    return (busiest.share() >= SATURATED ? bottleneck.throughput(busiest) : bottleneck.latency())
        + ".";
  }

  private String throughput(Replay.Usage busiest) {
    String part = busiest.part();
    String sentence = "Bound by " + part + ", busy " + percent(busiest.share()) + " of the time";
    if (part.equals(Replay.LDS)) {
      return sentence
          + waste(
              "bank conflicts make accesses %.1f times longer",
              Counts::bankConflicts, Counts::conflictCycles);
    } else if (part.equals(Replay.DISPATCHER)) {
      return sentence + ": the work-groups are too short to cover the start of the next";
    } else if (part.equals(Replay.VECTOR_CACHE) || part.endsWith(Replay.BANDWIDTH)) {
      return sentence
          + waste(
              "scattered lanes touch %.1f times the cache lines that they need",
              counts -> inverse(counts.coalescing()), Counts::excessLines);
    }
    return sentence;
  }

  private static OptionalDouble inverse(OptionalDouble ratio) {
    return ratio.stream().map(value -> 1 / value).findFirst();
  }

  /** A clause about a factor that should be 1, with the place where it costs most. */
  private String waste(
      String clause, Function<Counts, OptionalDouble> factor, ToDoubleFunction<Counts> excess) {
    double overall = factor.apply(kernel.total()).orElse(1);
    return overall < WORTH_A_MENTION
        ? ""
        : ": " + String.format(Locale.ROOT, clause, overall) + ", most at " + placeOfMost(excess);
  }

  private String latency() {
    Counts total = kernel.total();
    Stall cause = total.causes().getFirst();
    String share = percent(total.cycles(cause) / total.cycles());
    String spent =
        cause == Stall.ISSUE
            ? "waves spend " + share + " of their time issuing one instruction after another"
            : "waves spend %s of their time stalled (%s), most at %s"
                .formatted(share, cause.label(), placeOfMost(counts -> counts.cycles(cause)));
    return "Bound by latency: " + spent + whyExposed(kernel.longest().placement());
  }

  private static String whyExposed(Placement placement) {
    if (placement.groupsPerUnit() < placement.residentGroups()) {
      return ", and the grid is too small to fill the device";
    }
    return placement.occupancy().limitedBy().isEmpty()
        ? ""
        : ", and occupancy is only " + placement.occupancy().wavesPerSimd() + " on each SIMD";
  }

  private String placeOfMost(ToDoubleFunction<Counts> measure) {
    if (!kernel.lines().isEmpty()) {
      return KernelProfile.place(
          Collections.max(
                  kernel.lines().entrySet(),
                  Map.Entry.comparingByValue(Comparator.comparingDouble(measure)))
              .getKey());
    }
    return Collections.max(
            kernel.instructions(),
            Comparator.comparingDouble(row -> measure.applyAsDouble(row.counts())))
        .place();
  }

  private static String percent(double share) {
    return Math.round(100 * share) + "%";
  }
}
