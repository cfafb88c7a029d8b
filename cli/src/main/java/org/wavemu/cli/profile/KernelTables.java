package org.wavemu.cli.profile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Occupancy;
import org.wavemu.emulator.timing.issue.Stall;
import org.wavemu.emulator.timing.profile.Counts;
import org.wavemu.emulator.timing.profile.KernelProfile;
import org.wavemu.emulator.timing.profile.KernelProfile.InstructionRow;
import org.wavemu.emulator.timing.replay.Replay;
import org.wavemu.emulator.timing.trace.Placement;
import org.wavemu.kernels.dwarf.SourceFiles;
import org.wavemu.kernels.dwarf.SourceLine;

/** What the reports say about a kernel. */
final class KernelTables {
  private static final double LEAST_SHOWN = 0.005;
  private static final int LONGEST_SOURCE = 100;
  private static final List<String> MEASURES =
      List.of("time", "cycles/wave", "runs/wave", "lanes", "coalesced", "hits", "conflicts");

  private final KernelProfile kernel;
  private final SourceFiles sources = new SourceFiles();

  KernelTables(KernelProfile kernel) {
    this.kernel = kernel;
  }

  String heading() {
    double cycles = (double) kernel.cycles();
    return "%s: %s, %s cycles, %s us"
        .formatted(
            kernel.name(),
            Figures.plural(kernel.launches().size(), "launch"),
            Figures.count(cycles),
            Figures.amount(kernel.gpu().microseconds(cycles)));
  }

  /** Each fact under its name. One that does not apply is empty. */
  Map<String, String> facts() {
    Counts total = kernel.total();
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("grid", grid(kernel.longest().placement()));
    facts.put("occupancy", occupancy(kernel.longest().placement().occupancy()));
    facts.put("instructions", Figures.count(total.runs() / kernel.waves()) + " a wave");
    facts.put("wave time", shares(total.causes().stream(), Stall::label, this::shareOf));
    facts.put("busy", shares(kernel.usage().stream(), Replay.Usage::part, Replay.Usage::share));
    facts.put(
        "loads from",
        shares(
            IntStream.rangeClosed(0, kernel.gpu().levels().size()).boxed(),
            this::levelName,
            level -> total.servedBy(level).orElse(0)));
    facts.put("lane use", Figures.percent(total.laneUse()));
    facts.put("coalescing", Figures.percent(total.coalescing()));
    facts.put("bank conflicts", Figures.factor(total.bankConflicts()));
    return facts;
  }

  Table factTable() {
    return new Table(
        List.of("", ""),
        0,
        facts().entrySet().stream()
            .filter(fact -> !fact.getValue().isEmpty())
            .map(fact -> List.of(fact.getKey(), fact.getValue()))
            .toList());
  }

  private static String grid(Placement placement) {
    return "%s of %s, on %d of %d %s"
        .formatted(
            Figures.plural(placement.groups(), "work-group"),
            Figures.plural(placement.wavesPerGroup(), "wave"),
            Math.min(placement.groups(), placement.units()),
            placement.units(),
            placement.occupancy().target().has(Feature.WGP_MODE) && placement.unit().simds() == 4
                ? "WGPs"
                : "CUs");
  }

  private static String occupancy(Occupancy occupancy) {
    String limits =
        occupancy.limitedBy().stream()
            .map(limit ->
                limit
                    .name()
                    .replace('_', ' ')
                    .replace("WORK GROUP SIZE", "the group size")
                    .replace("GPRS", "GPRs"))
            .collect(Collectors.joining(" and "));
    return "%d of %d waves a SIMD"
            .formatted(occupancy.wavesPerSimd(), occupancy.target().maxWavesPerSimd())
        + (limits.isEmpty() ? "" : ", limited by " + limits);
  }

  private double shareOf(Stall stall) {
    return kernel.total().cycles(stall) / kernel.total().cycles();
  }

  private String levelName(int level) {
    return level == 0 ? "vector cache" : kernel.gpu().levels().get(level - 1).name();
  }

  private static <T> String shares(
      Stream<T> parts, Function<T, String> name, ToDoubleFunction<T> share) {
    return parts
        .filter(part -> share.applyAsDouble(part) >= LEAST_SHOWN)
        .map(part ->
            name.apply(part).replaceFirst("^the ", "")
                + " "
                + Figures.percent(share.applyAsDouble(part)))
        .collect(Collectors.joining(", "));
  }

  /** The source lines that take most time, in the order of the files. */
  List<SourceLine> hottestLines(int most) {
    return hottest(List.copyOf(kernel.lines().keySet()), this::countsOf, most)
        .sorted(Comparator.comparing(SourceLine::file).thenComparingInt(SourceLine::line))
        .toList();
  }

  /** The instructions that take most time, by address. */
  List<InstructionRow> hottestInstructions(int most) {
    return hottest(kernel.instructions(), InstructionRow::counts, most)
        .sorted(Comparator.comparingInt(InstructionRow::pc))
        .toList();
  }

  private static <T> Stream<T> hottest(List<T> all, Function<T, Counts> counts, int most) {
    return all.stream()
        .sorted(Comparator.comparingDouble(each -> -counts.apply(each).cycles()))
        .limit(most);
  }

  Counts countsOf(SourceLine line) {
    return Objects.requireNonNull(kernel.lines().get(line));
  }

  Table lineTable(List<SourceLine> lines) {
    return table(
        List.of("line", "source"),
        lines.stream().map(line -> row(countsOf(line), KernelProfile.place(line), textOf(line))));
  }

  Table instructionTable(List<InstructionRow> rows) {
    return table(
        List.of("line", "address", "instruction"),
        rows.stream()
            .map(row ->
                row(
                    row.counts(),
                    row.source() == null ? "" : row.place(),
                    "0x" + Integer.toHexString(row.pc()),
                    row.text())));
  }

  String textOf(SourceLine line) {
    String text = sources.text(line).orElse("");
    return text.length() > LONGEST_SOURCE ? text.substring(0, LONGEST_SOURCE) + "..." : text;
  }

  private static Table table(List<String> last, Stream<List<String>> rows) {
    List<String> headings = new ArrayList<>(MEASURES);
    headings.add("mostly");
    headings.addAll(last);
    return new Table(headings, MEASURES.size(), rows.toList());
  }

  private List<String> row(Counts counts, String... last) {
    return Stream.concat(
            Stream.of(
                Figures.amount(100 * counts.cycles() / kernel.total().cycles()) + "%",
                Figures.amount(counts.cycles() / kernel.waves()),
                Figures.amount(counts.runs() / kernel.waves()),
                Figures.percent(counts.laneUse()),
                Figures.percent(counts.coalescing()),
                Figures.percent(counts.servedBy(0)),
                Figures.factor(counts.bankConflicts()),
                counts.causes().stream().findFirst().map(Stall::label).orElse("")),
            Stream.of(last))
        .toList();
  }
}
