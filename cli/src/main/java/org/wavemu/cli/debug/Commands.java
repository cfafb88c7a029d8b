package org.wavemu.cli.debug;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.Spelling;
import org.wavemu.emulator.debug.Debugger;
import org.wavemu.emulator.debug.Lanes;
import org.wavemu.emulator.debug.Location;
import org.wavemu.emulator.debug.Stop;
import org.wavemu.emulator.debug.Stride;
import org.wavemu.emulator.debug.Trigger;
import org.wavemu.emulator.debug.WaveChoice;
import org.wavemu.emulator.run.Verdict;

/** The debugger's commands. Each takes the rest of its line, and gives the text to show. */
public final class Commands {
  private static final Pattern LINE = Pattern.compile("([\\w-]+)(?:\\s*/(\\S+))?\\s*(.*)");
  private static final List<String> TOPICS = List.of("waves", "registers", "breakpoints", "waits");

  private final Debugger debugger;
  private final Views views;
  private final Triggers triggers;
  private final List<Command> commands = new ArrayList<>();
  private boolean quit;

  /**
   * @param names the full name, then short ones
   */
  private record Command(
      List<String> names,
      String arguments,
      String help,
      BiFunction<Format, String, String> action) {}

  public Commands(Debugger debugger) {
    this.debugger = debugger;
    this.views = new Views(debugger);
    this.triggers = new Triggers(debugger);
    add(
        "break b",
        "[LOCATION] [wave G:W] [if CONDITION]",
        "stop at a label, *0xPC, LINE or FILE:LINE",
        triggers::addBreakpoint);
    add("watch", "REGISTER|MEMORY", "stop when it is changed", triggers::addWatch);
    add("delete d", "[N]", "delete a breakpoint or watch, or all", triggers::delete);
    add("run r", "", "start again, and run", _ -> run());
    add("continue c", "", "run on", _ -> show(debugger.resume(false)));
    add(
        "step s",
        "[N]",
        "go to the next source line",
        count -> repeat(count, () -> debugger.step(Stride.LINE)));
    add(
        "next n",
        "[N]",
        "the same, over calls",
        count -> repeat(count, () -> debugger.step(Stride.LINE_OVER_CALLS)));
    add(
        "stepi si",
        "[N]",
        "run one instruction",
        count -> repeat(count, () -> debugger.step(Stride.INSTRUCTION)));
    add(
        "nexti ni",
        "[N]",
        "the same, over calls",
        count -> repeat(count, () -> debugger.step(Stride.INSTRUCTION_OVER_CALLS)));
    add(
        "finish fin",
        "",
        "run until the function returns",
        _ -> show(debugger.step(Stride.RETURN)));
    add(
        "reverse-step rs reverse-stepi rsi",
        "[N]",
        "undo one instruction",
        count -> repeat(count, debugger::stepBack));
    add("reverse-continue rc", "", "run backwards", _ -> show(debugger.reverse()));
    add(
        "writer",
        "REGISTER|MEMORY",
        "go back to the instruction that last wrote it",
        name -> toWriter(name, triggers.onWrite(name, true)));
    add(
        "blame",
        "[MEMORY]",
        "go to the store that gave the first wrong element, or this one, its final value",
        this::blame);
    commands.add(
        new Command(
            List.of("print", "p", "x"),
            "[/FORMAT] REGISTER|MEMORY",
            "show v1, v1[5], s[4:5], vcc, y[3], lds+16 or 0xADDRESS",
            this::print));
    add("info i", String.join("|", TOPICS), "list those", this::info);
    add("wave thread", "G:W", "select a resident wave", this::select);
    add("where bt frame", "", "show where the selected wave is", _ -> views.position());
    add("disassemble disas", "[LOCATION]", "list instructions", this::disassemble);
    add("list l", "", "list source lines", _ -> views.source());
    add("help h", "", "show this", _ -> help());
    add("quit q exit", "", "leave", _ -> quit());
  }

  private void add(String names, String arguments, String help, UnaryOperator<String> action) {
    commands.add(
        new Command(List.of(names.split(" ")), arguments, help, (_, text) -> action.apply(text)));
  }

  /** Runs a line, and gives its output. A mistake in it is an {@link InputException}. */
  public String execute(String line) {
    Matcher parts = LINE.matcher(line.strip());
    String name = parts.matches() ? parts.group(1) : line.strip();
    Command command =
        commands.stream()
            .filter(each -> each.names().contains(name))
            .findFirst()
            .orElseThrow(() ->
                new InputException(
                    "unknown command '" + name + "'" + Spelling.hint(name, names())));
    return command
        .action()
        .apply(
            parts.group(2) == null ? Format.DEFAULT : Format.parse(parts.group(2)), parts.group(3));
  }

  public boolean hasQuit() {
    return quit;
  }

  List<String> names() {
    return commands.stream().map(command -> command.names().getFirst()).toList();
  }

  /** What an argument may be: a label, a buffer, a special register or a topic. */
  List<String> words() {
    return Stream.of(
            debugger.listing().labels(),
            debugger.loaded().spec().buffers().keySet(),
            List.of("exec", "vcc", "scc", "m0", "mode"),
            TOPICS)
        .flatMap(Collection::stream)
        .toList();
  }

  void interrupt() {
    debugger.interrupt();
  }

  private String run() {
    debugger.restart();
    return show(debugger.resume(true));
  }

  private String repeat(String count, Supplier<Stop> step) {
    if (!count.matches("|[1-9]\\d{0,8}")) {
      throw new InputException("'" + count + "' is no count of steps");
    }
    Stop stop = step.get();
    for (int left = count.isEmpty() ? 0 : Integer.parseInt(count) - 1;
        left > 0 && stop.reason() == Stop.Reason.STEP;
        left--) {
      stop = step.get();
    }
    return show(stop);
  }

  private String blame(String name) {
    Stop end = debugger.runOut();
    if (end.reason() != Stop.Reason.END) {
      return show(end);
    }
    Location wrong =
        name.isEmpty()
            ? Location.firstWrong(debugger.loaded())
                .orElseThrow(() -> new InputException("every element is as expected"))
            : Location.parse(name, debugger.loaded())
                .orElseThrow(() -> new InputException("'" + name + "' is no element of a buffer"));
    return views.memory(wrong, Format.DEFAULT)
        + " at the end\n"
        + toWriter(wrong.name(), debugger.writeTo(wrong));
  }

  private String toWriter(String name, Trigger write) {
    return debugger
        .backTo(List.of(write))
        .map(this::show)
        .orElse("no instruction has written " + name);
  }

  private String print(Format format, String name) {
    return Location.parse(name, debugger.loaded())
        .map(location -> views.memory(location, format))
        .orElseGet(() -> views.register(Lanes.parse(name, debugger.waveSize()), format));
  }

  private String info(String start) {
    String topic =
        start.equals("threads")
            ? "waves"
            : TOPICS.stream()
                .filter(each -> !start.isEmpty() && each.startsWith(start))
                .findFirst()
                .orElse("");
    return switch (topic) {
      case "waves" -> views.waves();
      case "registers" -> views.scalarRegisters();
      case "breakpoints" -> triggers.list();
      case "waits" -> views.waits();
      default -> throw new InputException("info takes " + String.join(", ", TOPICS));
    };
  }

  private String select(String choice) {
    debugger.select(WaveChoice.parse(choice));
    return views.position();
  }

  private String disassemble(String location) {
    return location.isEmpty()
        ? views.disassembly(debugger.wave().pc(), 4, 12)
        : views.disassembly(debugger.resolve(location).iterator().next(), 0, 16);
  }

  private String show(Stop stop) {
    Optional<Triggers.Entry> entry = triggers.entryOf(stop.trigger());
    String heading =
        switch (stop.reason()) {
          case START -> "At the start";
          case INTERRUPT -> "Interrupted";
          case END -> ending(debugger.verdict());
          case STEP, TRIGGER, FAULT -> entry.map(Triggers.Entry::title).orElse("");
        };
    String watched =
        entry
            .map(Triggers.Entry::watched)
            .filter(name -> !name.isEmpty())
            .map(name -> print(Format.DEFAULT, name))
            .orElse("");
    return Stream.of(
            heading, stop.message(), watched, debugger.waves().isEmpty() ? "" : views.position())
        .filter(part -> !part.isEmpty())
        .collect(joining("\n"));
  }

  private static String ending(Verdict verdict) {
    return ("The case has ended: " + verdict.status() + " " + verdict.summary()).strip()
        + ("\n" + verdict.explanation()).stripTrailing();
  }

  private String help() {
    return commands.stream()
        .map(command ->
            "%-46s %s"
                .formatted(
                    String.join(", ", command.names().stream().limit(2).toList())
                        + " "
                        + command.arguments(),
                    command.help()))
        .collect(joining("\n"));
  }

  private String quit() {
    quit = true;
    return "";
  }
}
