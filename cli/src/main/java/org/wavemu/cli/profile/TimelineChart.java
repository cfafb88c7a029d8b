package org.wavemu.cli.profile;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.wavemu.emulator.timing.issue.Stall;
import org.wavemu.emulator.timing.replay.Replay;
import org.wavemu.emulator.timing.replay.Timeline;

/** The replayed waves over time, a row for each slot of each SIMD. */
final class TimelineChart {
  private static final int LEFT = 60;
  private static final int WIDTH = 1040;
  private static final int AXIS = 40;

  /** More waits than this would be thinner than a pixel, so the chart ends before them. */
  private static final int MOST_WAITS_IN_A_ROW = 150;

  private final List<Timeline> waves;
  private final int slots;
  private final int simds;
  private final int rowHeight;
  private final long end;

  private TimelineChart(Replay replay) {
    this.waves = replay.waves();
    this.slots = 1 + waves.stream().mapToInt(Timeline::slot).max().orElse(0);
    this.simds = 1 + waves.stream().mapToInt(Timeline::simd).max().orElse(0);
    this.rowHeight = Math.clamp(320 / (slots * simds), 5, 24);
    this.end =
        waves.stream()
            .flatMap(wave -> wave.stalls().stream())
            .mapToLong(Timeline.Wait::start)
            .sorted()
            .skip((long) MOST_WAITS_IN_A_ROW * slots * simds)
            .findFirst()
            .orElse(replay.cycles());
  }

  static void draw(Replay replay, Markup page) {
    var chart = new TimelineChart(replay);
    page.element(
        "p",
        "The waves of one compute unit"
            + (chart.end < replay.cycles()
                ? ", for the first %s of %s cycles replayed"
                    .formatted(
                        Figures.count((double) chart.end), Figures.count((double) replay.cycles()))
                : "")
            + ". Short stalls are drawn as issuing.");
    chart.draw(page);
  }

  private void draw(Markup page) {
    int height = top(simds, 0);
    page.open(
        "svg",
        "class",
        "timeline",
        "viewBox",
        "0 0 " + (LEFT + WIDTH + 40) + " " + (height + AXIS),
        "role",
        "img",
        "aria-label",
        "Wave timeline");
    Map<Stall, StringBuilder> paths = new EnumMap<>(Stall.class);
    for (Timeline wave : waves) {
      bar(paths, Stall.ISSUE, wave, wave.start(), wave.end());
      wave.stalls().forEach(wait -> bar(paths, wait.cause(), wave, wait.start(), wait.end()));
    }
    paths.forEach((cause, path) ->
        page.open("path", "class", Markup.classOf(cause), "d", path)
            .element("title", cause.label())
            .close());
    for (int simd = 0; simd < simds; simd++) {
      page.element("text", "SIMD " + simd, "x", 0, "y", top(simd, 0) + slots * rowHeight / 2 + 4);
    }
    long step = roundStep();
    for (long cycle = 0; cycle <= end; cycle += step) {
      page.element(
          "path",
          "",
          "class",
          "rule",
          "d",
          "M" + Markup.coordinate(x(cycle)) + " " + (height - 4) + "v6");
      page.element(
          "text",
          Figures.count((double) cycle),
          "x",
          x(cycle),
          "y",
          height + 16,
          "text-anchor",
          "middle");
    }
    page.element(
        "text", "cycles", "x", LEFT + WIDTH / 2, "y", height + 34, "text-anchor", "middle");
    page.close();
  }

  private void bar(
      Map<Stall, StringBuilder> paths, Stall cause, Timeline wave, long from, long to) {
    if (from < end) {
      String width = Markup.coordinate(x(Math.min(to, end)) - x(from));
      paths
          .computeIfAbsent(cause, _ -> new StringBuilder())
          .append(
              "M%s %sh%sv%sh-%sz"
                  .formatted(
                      Markup.coordinate(x(from)),
                      top(wave.simd(), wave.slot()),
                      width,
                      rowHeight - 1,
                      width));
    }
  }

  private long roundStep() {
    long power = (long) Math.pow(10, Math.floor(Math.log10(Math.max(1, end / 8.0))));
    return LongStream.of(1, 2, 5)
        .map(n -> n * power)
        .filter(step -> 10 * step >= end)
        .findFirst()
        .orElse(10 * power);
  }

  private double x(long cycle) {
    return LEFT + (double) WIDTH * cycle / end;
  }

  private int top(int simd, int slot) {
    return (simd * slots + slot) * rowHeight + simd * 6;
  }
}
