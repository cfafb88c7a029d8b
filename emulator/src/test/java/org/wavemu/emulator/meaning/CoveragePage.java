package org.wavemu.emulator.meaning;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.instruction.Decoder;
import org.wavemu.decoder.instruction.Opcode;
import org.wavemu.decoder.target.Generation;
import org.wavemu.decoder.target.Target;

/** Writes {@code docs/coverage.md} from the opcode tables and a {@link CoverageLog}. */
final class CoveragePage {
  private static final String INTRODUCTION =
      """
      # Instruction coverage

      `tools/coverage` writes this page; it runs the tests of the `emulator` module, and the corpus.

      An instruction is one opcode, under the name it has on all generations, with all its encodings. A generation's row
      counts what any of its processors has, so gfx9 includes CDNA 1 to 4. An instruction is *exercised* when a wave
      reaches it in a test. One meaning serves all generations, so a test on one also checks the others, short of their
      differences.

      *Graphics* means images, ray tracing, export, interpolation and parameter loads. These, and the others named below,
      stop a kernel with `unsupported-instruction`.

      | generation | decode | execute | exercised on it | exercised on any | no meaning: graphics | no meaning: other |
      | --- | --: | --: | --: | --: | --: | --: |
      """;

  /** The names that the processors of a generation have, by what the emulator does with them. */
  record Names(SortedSet<String> executed, SortedSet<String> graphics, SortedSet<String> other) {}

  private CoveragePage() {}

  static Map<Generation, Names> byGeneration() {
    var generations = new EnumMap<Generation, Names>(Generation.class);
    for (Target target : Target.all()) {
      List<Opcode> opcodes;
      try {
        opcodes = new Decoder(target, target.defaultWaveSize()).opcodes();
      } catch (InputException encodingsUnknown) {
        continue;
      }
      Names names =
          generations.computeIfAbsent(
              target.generation(),
              _ -> new Names(new TreeSet<>(), new TreeSet<>(), new TreeSet<>()));
      for (Opcode opcode : opcodes) {
        (Meanings.find(opcode) != null
                ? names.executed
                : isGraphics(opcode) ? names.graphics : names.other)
            .add(opcode.name());
      }
    }
    return generations;
  }

  /** The start of a generation's row, which needs no log. */
  static String rowStart(Generation generation, Names names) {
    int decoded = names.executed.size() + names.graphics.size() + names.other.size();
    return "| %s | %d | %d |".formatted(title(generation), decoded, names.executed.size());
  }

  static String page(Set<String> log) {
    Set<String> anywhere =
        log.stream().map(line -> line.substring(line.indexOf(' ') + 1)).collect(Collectors.toSet());
    var page = new StringBuilder(INTRODUCTION);
    var other = new TreeMap<String, List<String>>();
    var graphics = new TreeMap<String, List<String>>();
    var untested = new TreeMap<String, List<String>>();
    byGeneration()
        .forEach((generation, names) -> {
          long here =
              names.executed.stream().filter(name -> log.contains(generation + " " + name)).count();
          List<String> nowhere =
              names.executed.stream().filter(name -> !anywhere.contains(name)).toList();
          page.append(rowStart(generation, names))
              .append(
                  " %d | %d | %d | %d |\n"
                      .formatted(
                          here,
                          names.executed.size() - nowhere.size(),
                          names.graphics.size(),
                          names.other.size()));
          note(other, generation, names.other);
          note(graphics, generation, names.graphics);
          note(untested, generation, nowhere);
        });
    return page
        + section("No meaning: other", other)
        + section("Not exercised on any generation", untested)
        + section("No meaning: graphics", graphics);
  }

  private static void note(
      Map<String, List<String>> generationsOfName, Generation generation, Iterable<String> names) {
    names.forEach(name ->
        generationsOfName.computeIfAbsent(name, _ -> new ArrayList<>()).add(title(generation)));
  }

  /** A table with a row for each set of generations. */
  private static String section(String heading, Map<String, List<String>> generationsOfName) {
    var rows = new TreeMap<String, StringJoiner>();
    generationsOfName.forEach((name, generations) ->
        rows.computeIfAbsent(String.join(", ", generations), _ -> new StringJoiner(" "))
            .add("`" + name + "`"));
    var text = new StringBuilder("\n## " + heading + "\n\n");
    text.append(rows.isEmpty() ? "None.\n" : "| generations | instructions |\n| --- | --- |\n");
    rows.forEach(
        (generations, names) -> text.append("| %s | %s |\n".formatted(generations, names)));
    return text.toString();
  }

  private static String title(Generation generation) {
    return generation.name().toLowerCase(Locale.ROOT).replace('_', '.');
  }

  private static boolean isGraphics(Opcode opcode) {
    return opcode.name().matches("image_.*|exp(ort)?|v_interp_.*|.*_(param|direct)_load|ds_bvh_.*");
  }
}
