package org.wavemu.cli.profile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.wavemu.emulator.timing.issue.Stall;
import org.wavemu.emulator.timing.profile.Bottleneck;
import org.wavemu.emulator.timing.profile.KernelProfile;

/** Two builds that do the same work: which is faster, and what changed. */
public record Comparison(Profile a, Profile b) {
  private static final double LEAST_CHANGE = 0.005;
  private static final int MOST_LINES = 10;

  /** The verdict in one sentence. */
  String verdict() {
    double ratio = a.timing().microseconds() / b.timing().microseconds();
    String how =
        Math.abs(ratio - 1) < LEAST_CHANGE
            ? "as fast as A"
            : String.format(
                Locale.ROOT,
                "%.2f times %s than A",
                Math.max(ratio, 1 / ratio),
                ratio > 1 ? "faster" : "slower");
    return "B is " + how + ", launch overhead included.";
  }

  /** Tables under their headings. Kernels are paired in the order of their launches. */
  List<Map.Entry<String, Table>> sections() {
    List<Map.Entry<String, Table>> sections = new ArrayList<>();
    sections.add(
        Map.entry(
            "Builds",
            new Table(
                List.of("", "", ""),
                0,
                List.of(
                    List.of("A", a.title(), a.headline()),
                    List.of("B", b.title(), b.headline())))));
    for (int i = 0; i < Math.min(a.kernels().size(), b.kernels().size()); i++) {
      KernelProfile first = a.kernels().get(i);
      KernelProfile second = b.kernels().get(i);
      sections.add(Map.entry(first.name(), facts(first, second)));
      sections.add(Map.entry("Cycles", cycles(first, second)));
      Table lines = lines(first, second);
      if (!lines.rows().isEmpty()) {
        sections.add(Map.entry("Source lines that changed most, in cycles a wave", lines));
      }
    }
    return sections;
  }

  public String text() {
    var text = new StringBuilder(verdict()).append('\n');
    for (Map.Entry<String, Table> section : sections()) {
      text.append('\n').append(section.getKey()).append('\n').append(section.getValue().text());
    }
    return text.toString();
  }

  /** The facts in which the two differ. */
  private static Table facts(KernelProfile first, KernelProfile second) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("bottleneck", "A", Bottleneck.of(first)));
    rows.add(List.of("", "B", Bottleneck.of(second)));
    Map<String, String> after = new KernelTables(second).facts();
    new KernelTables(first)
        .facts()
        .forEach((name, before) -> {
          String now = after.getOrDefault(name, "");
          if (!before.equals(now)) {
            rows.add(List.of(name, "A", before.isEmpty() ? "none" : before));
            rows.add(List.of("", "B", now.isEmpty() ? "none" : now));
          }
        });
    return new Table(List.of("", "", ""), 0, rows);
  }

  private static Table cycles(KernelProfile first, KernelProfile second) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(change((double) first.cycles(), (double) second.cycles(), "the kernel"));
    for (Stall stall : Stall.values()) {
      double before = first.total().cycles(stall) / first.waves();
      double after = second.total().cycles(stall) / second.waves();
      if (before + after > 0) {
        rows.add(change(before, after, "a wave: " + stall.label()));
      }
    }
    return changes(rows);
  }

  /** Lines are paired by their text, which outlasts an edit further up. */
  private static Table lines(KernelProfile first, KernelProfile second) {
    Map<String, Double> before = cyclesByText(first);
    Map<String, Double> after = cyclesByText(second);
    ToDoubleFunction<String> distance =
        line -> Math.abs(after.getOrDefault(line, 0.0) - before.getOrDefault(line, 0.0));
    return changes(
        Stream.concat(before.keySet().stream(), after.keySet().stream())
            .distinct()
            .filter(
                line -> !before.isEmpty() && !after.isEmpty() && distance.applyAsDouble(line) >= 1)
            .sorted(Comparator.comparingDouble(distance).reversed())
            .limit(MOST_LINES)
            .map(
                line -> change(before.getOrDefault(line, 0.0), after.getOrDefault(line, 0.0), line))
            .toList());
  }

  private static Map<String, Double> cyclesByText(KernelProfile kernel) {
    var tables = new KernelTables(kernel);
    Map<String, Double> cycles = new LinkedHashMap<>();
    kernel
        .lines()
        .forEach((line, counts) -> {
          String text = tables.textOf(line);
          cycles.merge(
              text.isEmpty() ? KernelProfile.place(line) : text,
              counts.cycles() / kernel.waves(),
              Double::sum);
        });
    return cycles;
  }

  private static Table changes(List<List<String>> rows) {
    return new Table(List.of("A", "B", "change", ""), 3, rows);
  }

  private static List<String> change(double before, double after, String what) {
    String sign = after > before ? "+" : "";
    return List.of(
        Figures.amount(before), Figures.amount(after), sign + Figures.amount(after - before), what);
  }
}
