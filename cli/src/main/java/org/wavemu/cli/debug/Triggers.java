package org.wavemu.cli.debug;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.debug.Condition;
import org.wavemu.emulator.debug.Debugger;
import org.wavemu.emulator.debug.Lanes;
import org.wavemu.emulator.debug.Location;
import org.wavemu.emulator.debug.Trigger;
import org.wavemu.emulator.debug.WaveChoice;
import org.wavemu.emulator.wave.Wave;

/** The user's breakpoints and watches, by number. */
final class Triggers {
  private static final Pattern BREAK =
      Pattern.compile("(\\S+?)??(?:\\s*\\bwave\\s+(\\S+))?(?:\\s*\\bif\\s+(.+))?");

  private final Debugger debugger;
  private final Map<Integer, Entry> entries = new TreeMap<>();
  private int lastNumber;

  /**
   * @param watched what to show when it goes off; empty for a breakpoint
   */
  record Entry(Trigger trigger, String title, String description, String watched) {}

  Triggers(Debugger debugger) {
    this.debugger = debugger;
  }

  String addBreakpoint(String text) {
    Matcher parts = BREAK.matcher(text);
    if (!parts.matches()) {
      throw new InputException("write break [LOCATION] [wave GROUP:WAVE] [if CONDITION]");
    }
    Set<Integer> pcs =
        parts.group(1) == null ? Set.of(debugger.wave().pc()) : debugger.resolve(parts.group(1));
    WaveChoice waves = parts.group(2) == null ? WaveChoice.ALL : WaveChoice.parse(parts.group(2));
    Predicate<Wave> condition =
        parts.group(3) == null ? _ -> true : Condition.parse(parts.group(3), debugger.waveSize());
    String places = pcs.stream().map("0x%04x"::formatted).collect(joining(", "));
    return add(
        new Trigger.Breakpoint(pcs, waves, condition),
        "Breakpoint",
        ("at " + places + ": " + text).replaceFirst(": $", ""),
        "");
  }

  String addWatch(String text) {
    return add(onWrite(text, false), "Watch", "on " + text, text);
  }

  /** A register is the selected wave's, and LDS its group's. */
  Trigger onWrite(String text, boolean evenUnchanged) {
    return Location.parse(text, debugger.loaded())
        .map(debugger::writeTo)
        .orElseGet(() ->
            new Trigger.RegisterWrite(
                Lanes.parse(text, debugger.waveSize()),
                debugger.inThisLaunch(WaveChoice.of(debugger.wave())),
                evenUnchanged));
  }

  private String add(Trigger trigger, String kind, String description, String watched) {
    var entry = new Entry(trigger, kind + " " + ++lastNumber, description, watched);
    entries.put(lastNumber, entry);
    debugger.triggers().add(trigger);
    return entry.title() + " " + description;
  }

  /** Deletes the one with a number, or all. */
  String delete(String number) {
    if (!entries
            .entrySet()
            .removeIf(entry ->
                (number.isEmpty() || number.equals(entry.getKey().toString()))
                    && debugger.triggers().remove(entry.getValue().trigger()))
        && !number.isEmpty()) {
      throw new InputException("there is no breakpoint or watch " + number);
    }
    return "";
  }

  Optional<Entry> entryOf(@Nullable Trigger trigger) {
    return entries.values().stream().filter(entry -> entry.trigger().equals(trigger)).findFirst();
  }

  String list() {
    return entries.isEmpty()
        ? "there are none"
        : entries.values().stream()
            .map(entry -> entry.title() + " " + entry.description())
            .collect(joining("\n"));
  }
}
