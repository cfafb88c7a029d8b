package org.wavemu.cli.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.wavemu.emulator.timing.issue.Stall;
import org.wavemu.emulator.timing.profile.Bottleneck;
import org.wavemu.emulator.timing.profile.Counts;
import org.wavemu.emulator.timing.profile.KernelProfile;
import org.wavemu.kernels.dwarf.SourceLine;

/** Profiles as one page, which loads nothing and runs no script. */
public final class HtmlReport {
  private static final String HEAD =
      """
      <!doctype html>
      <html lang="en"><meta charset="utf-8">
      <meta name="viewport" content="width=device-width">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      """;

  private final Markup page = new Markup();

  private HtmlReport(String title) {
    page.element("title", title + " - wavemu profile").open("body").element("h1", title);
  }

  public static String of(Profile profile) {
    var report = new HtmlReport(profile.title());
    report.page.element("p", profile.headline() + ".");
    profile.kernels().forEach(kernel -> report.kernel("", kernel));
    return report.finish();
  }

  public static String of(Comparison comparison) {
    var report = new HtmlReport(comparison.a().title() + " against " + comparison.b().title());
    report.page.element("p", comparison.verdict(), "class", "verdict");
    for (Map.Entry<String, Table> section : comparison.sections()) {
      report.page.element("h3", section.getKey());
      report.table(section.getValue(), "facts", List.of());
    }
    comparison.a().kernels().forEach(kernel -> report.kernel("A, ", kernel));
    comparison.b().kernels().forEach(kernel -> report.kernel("B, ", kernel));
    return report.finish();
  }

  private String finish() {
    try (InputStream in = HtmlReport.class.getResourceAsStream("profile.css")) {
      String style = new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
      return HEAD + "<style>\n" + style + "</style>\n" + page.close() + "</html>\n";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void kernel(String prefix, KernelProfile kernel) {
    var tables = new KernelTables(kernel);
    page.element("h2", prefix + tables.heading());
    page.element("p", Bottleneck.of(kernel), "class", "verdict");
    table(tables.factTable(), "facts", List.of());
    page.element("h3", "Wave timeline");
    TimelineChart.draw(kernel.longest().replay(), page);
    legend(kernel.total());
    page.element("h3", "Roofline");
    RooflineChart.draw(kernel, page);
    List<SourceLine> lines = tables.hottestLines(Integer.MAX_VALUE);
    if (!lines.isEmpty()) {
      page.element("h3", "Source lines");
      table(tables.lineTable(lines), "listing", lines.stream().map(tables::countsOf).toList());
    }
    page.element("h3", "Instructions");
    table(
        tables.instructionTable(kernel.instructions()),
        "listing",
        kernel.instructions().stream().map(KernelProfile.InstructionRow::counts).toList());
  }

  private void legend(Counts total) {
    page.open("p", "class", "legend");
    for (Stall stall : total.causes()) {
      page.open("span")
          .element("i", "", "class", Markup.classOf(stall))
          .text(stall.label())
          .close();
    }
    page.close();
  }

  /** A table, with a bar before each row if there are counts for them. */
  private void table(Table table, String style, List<Counts> bars) {
    List<Integer> columns = table.usedColumns();
    double most = bars.stream().mapToDouble(Counts::cycles).max().orElse(1);
    page.open("div", "class", "scroll").open("table", "class", style);
    if (!String.join("", table.headings()).isEmpty()) {
      page.open("tr");
      if (!bars.isEmpty()) {
        page.element("th", "");
      }
      cells("th", table, columns, table.headings());
    }
    for (int row = 0; row < table.rows().size(); row++) {
      page.open("tr");
      if (!bars.isEmpty()) {
        bar(bars.get(row), most);
      }
      cells("td", table, columns, table.rows().get(row));
    }
    page.close().close();
  }

  /** Fills the open row, and closes it. */
  private void cells(String tag, Table table, List<Integer> columns, List<String> cells) {
    for (int column : columns) {
      page.element(tag, cells.get(column), "class", column < table.numeric() ? "number" : "words");
    }
    page.close().text("\n");
  }

  private void bar(Counts counts, double most) {
    page.open("td").open("div", "class", "bar");
    for (Stall stall : counts.causes()) {
      page.element(
          "i",
          "",
          "class",
          Markup.classOf(stall),
          "style",
          "width:" + Markup.coordinate(100 * counts.cycles(stall) / most) + "%",
          "title",
          stall.label() + " " + Figures.percent(counts.cycles(stall) / counts.cycles()));
    }
    page.close().close();
  }
}
