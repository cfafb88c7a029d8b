package org.wavemu.emulator.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.wavemu.decoder.instruction.InstructionAssembler;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.check.sequence.Ledger;
import org.wavemu.emulator.check.sequence.Operation;
import org.wavemu.emulator.check.sequence.Route;
import org.wavemu.emulator.check.sequence.Suspicion;
import org.wavemu.emulator.check.sequence.Walk;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.wave.Code;
import org.wavemu.emulator.wave.Layout;

/** Each row of the tables is a broken sequence and its fixed twin. See waits.txt for their form. */
class RulesTest {
  private static final Pattern REPEATED = Pattern.compile("(\\d+) \\* (.*)");
  private static final Pattern IN_CURE = Pattern.compile("(?:(\\d+) times )?`(.*?)`");
  private static final Pattern COUNT = Pattern.compile("(.*cnt[( ])(\\w+)(\\)?)");

  @TestFactory
  List<DynamicTest> missingWaits() throws IOException {
    return rows("waits.txt", FaultKind.MISSING_WAIT);
  }

  @TestFactory
  List<DynamicTest> hazards() throws IOException {
    return rows("hazards.txt", FaultKind.HAZARD);
  }

  private static List<DynamicTest> rows(String table, FaultKind kind) throws IOException {
    var tests = new ArrayList<DynamicTest>();
    String[] targets = {};
    try (var in = RulesTest.class.getResourceAsStream(table)) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        if (line.startsWith("[")) {
          targets = line.substring(1, line.length() - 1).split(" ", -1);
        } else if (!line.isBlank() && !line.startsWith("#")) {
          String[] cells = line.split(" \\| ", -1);
          for (String name : targets) {
            Target target = Target.named(name.replace("/64", ""));
            int lanes = name.endsWith("/64") ? 64 : target.defaultWaveSize();
            var row = new Row(target, lanes, kind, cells[0], cells[2]);
            tests.add(dynamicTest(name + ": " + line, () -> row.needs(cells[1])));
          }
        }
      }
    }
    return tests;
  }

  private record Row(Target target, int lanes, FaultKind kind, String before, String after) {
    void needs(String between) {
      if (between.equals("-")) {
        assertThat(suspicions(List.of())).isEmpty();
        return;
      }
      boolean waitStates = between.matches("\\d+");
      List<String> needed = lines(waitStates ? between + " * s_nop 0" : between);
      assertThat(suspicions(needed)).isEmpty();
      assertThat(suspicions(weakened(needed))).isNotEmpty();

      Suspicion first = suspicions(List.of()).getFirst();
      assertThat(first.kind()).isEqualTo(kind);
      assertThat(first.operation().pc()).isEqualTo(assemble(lines(before)).length);
      List<String> cure = instructionsOf(first.cure());
      if (waitStates) {
        assertThat(cure.stream().mapToInt(nop -> Integer.parseInt(nop.substring(6)) + 1).sum())
            .isEqualTo(needed.size());
      } else {
        assertThat(cure).isEqualTo(needed);
      }
    }

    private List<Suspicion> suspicions(List<String> between) {
      var lines = new ArrayList<>(lines(before));
      lines.addAll(between);
      lines.add(after);
      var code = new Code("row", target, new Layout(lanes, 0, 0, 0, false), assemble(lines), 0);
      var operations = new ArrayList<Operation>();
      for (int pc = 0; code.holds(pc); pc += operations.getLast().instruction().size()) {
        operations.add(Paths.operationAt(code, pc));
      }
      List<Ledger> ledgers = OrderChecks.ledgers(target, lanes);
      var walk = new Walk(ledgers, Route.MEMORY);
      walk.over(operations, ledgers);
      return walk.suspicions();
    }

    private byte[] assemble(List<String> lines) {
      var assembler = new InstructionAssembler(target, lanes);
      var bytes = new ByteArrayOutputStream();
      lines.forEach(line -> bytes.writeBytes(assembler.assemble(line)));
      return bytes.toByteArray();
    }
  }

  /** The same with a count one higher, or else with one instruction fewer. */
  private static List<String> weakened(List<String> lines) {
    Matcher count = COUNT.matcher(lines.getFirst());
    return lines.size() == 1 && count.matches()
        ? List.of(count.group(1) + (Integer.decode(count.group(2)) + 1) + count.group(3))
        : lines.subList(1, lines.size());
  }

  private static List<String> lines(String cell) {
    var lines = new ArrayList<String>();
    for (String part : cell.split("; ", -1)) {
      Matcher repeated = REPEATED.matcher(part);
      lines.addAll(
          repeated.matches()
              ? Collections.nCopies(Integer.parseInt(repeated.group(1)), repeated.group(2))
              : List.of(part));
    }
    return lines;
  }

  private static List<String> instructionsOf(String cure) {
    return IN_CURE
        .matcher(cure)
        .results()
        .flatMap(quoted ->
            Collections.nCopies(
                quoted.group(1) == null ? 1 : Integer.parseInt(quoted.group(1)), quoted.group(2))
                .stream())
        .toList();
  }
}
