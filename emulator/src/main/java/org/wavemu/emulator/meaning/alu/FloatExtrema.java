package org.wavemu.emulator.meaning.alu;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.target.Generation;
import org.wavemu.emulator.floats.Extremum.NanRule;
import org.wavemu.emulator.floats.FloatFormat;

/** Minimum, maximum and median of floats. */
final class FloatExtrema {
  private FloatExtrema() {}

  @FunctionalInterface
  private interface Choice {
    Real apply(IntFunction<Real> source, NanRule rule);
  }

  static @Nullable Operation find(Mnemonic name) {
    // The names with "num" are those of the targets that have no IEEE mode.
    Choice choice = choice(name.operation().replace("_num", "").replace("imum", ""));
    boolean propagatesNan = name.operation().contains("imum");
    return choice == null ? null : in -> apply(in, name.source().format(), choice, propagatesNan);
  }

  private static @Nullable Choice choice(String operation) {
    return switch (operation) {
      case "min" -> (s, rule) -> s.apply(0).min(s.apply(1), rule);
      case "max" -> (s, rule) -> s.apply(0).max(s.apply(1), rule);
      case "min3" -> (s, rule) -> s.apply(0).min(s.apply(1), rule).min(s.apply(2), rule);
      case "max3" -> (s, rule) -> s.apply(0).max(s.apply(1), rule).max(s.apply(2), rule);
      case "minmax" -> (s, rule) -> s.apply(0).min(s.apply(1), rule).max(s.apply(2), rule);
      case "maxmin" -> (s, rule) -> s.apply(0).max(s.apply(1), rule).min(s.apply(2), rule);
      case "med3" -> (s, rule) -> median(s.apply(0), s.apply(1), s.apply(2), rule);
      case "min_legacy" -> (s, _) -> s.apply(0).when(s.apply(0).lessThan(s.apply(1)), s.apply(1));
      case "max_legacy" ->
          (s, _) -> s.apply(0).when(s.apply(1).lessOrEqual(s.apply(0)), s.apply(1));
      default -> null;
    };
  }

  private static Real median(Real a, Real b, Real c, NanRule rule) {
    Real lower = a.min(b, rule);
    Real median = lower.max(a.max(b, rule).min(c, rule), rule);
    return lower.min(c, rule).when(a.isNan().or(b.isNan()).or(c.isNan()), median);
  }

  private static Result apply(
      Sources in, FloatFormat format, Choice choice, boolean propagatesNan) {
    FloatUnit mode = in.unit(format);
    // Only sources are flushed, and before gfx9 not even they.
    boolean flushes = mode.flushesSources() && in.at().target().atLeast(Generation.GFX9);
    FloatUnit unit =
        mode.flushing(flushes, mode.flushesResults() && in.instruction().has(Modifier.OMOD));
    NanRule rule = unit.inIeeeMode() ? NanRule.IEEE_2008 : NanRule.NUMBER;
    return choice
        .apply(n -> in.real(n, unit), propagatesNan ? NanRule.PROPAGATE : rule)
        .result(in.instruction());
  }
}
