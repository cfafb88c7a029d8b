package org.wavemu.cli.debug;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.check.waits.Waits;
import org.wavemu.emulator.debug.Debugger;
import org.wavemu.emulator.debug.Lanes;
import org.wavemu.emulator.debug.Listing;
import org.wavemu.emulator.debug.Location;
import org.wavemu.emulator.debug.WaveChoice;
import org.wavemu.emulator.step.Register;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.kernels.data.ElementType;
import org.wavemu.kernels.dwarf.SourceFiles;
import org.wavemu.kernels.dwarf.SourceLine;

/** The state of a stopped case as text. */
final class Views {
  private static final int VALUES_IN_A_LINE = 8;
  private static final int ELEMENTS_BY_DEFAULT = 32;
  private static final int LINES_AROUND = 4;

  private final Debugger debugger;
  private final Listing listing;
  private final SourceFiles sources = new SourceFiles();

  Views(Debugger debugger) {
    this.debugger = debugger;
    this.listing = debugger.listing();
  }

  /** The selected wave, its source line and its next instruction. */
  String position() {
    Wave wave = debugger.wave();
    int pc = wave.pc();
    String source =
        listing
            .lineAt(pc)
            .map(line ->
                " at "
                    + line.fileName()
                    + ":"
                    + line.line()
                    + sources.text(line).map(text -> "\n    " + text).orElse(""))
            .orElse("");
    return "wave "
        + WaveChoice.of(wave)
        + " in "
        + listing.placeOf(pc)
        + source
        + "\n"
        + instruction(pc, pc);
  }

  String disassembly(int from, int before, int count) {
    int here = debugger.waves().isEmpty() ? -1 : debugger.wave().pc();
    return IntStream.range(-before, count - before)
        .mapToObj(distance -> listing.neighbour(from, distance))
        .flatMap(Optional::stream)
        .map(pc -> instruction(pc, here))
        .collect(joining("\n"));
  }

  private String instruction(int pc, int here) {
    return "%s 0x%04x  %s".formatted(pc == here ? "=>" : "  ", pc, listing.textAt(pc));
  }

  String source() {
    SourceLine at =
        listing
            .lineAt(debugger.wave().pc())
            .orElseThrow(() -> new InputException("this instruction has no source line"));
    return IntStream.rangeClosed(Math.max(1, at.line() - LINES_AROUND), at.line() + LINES_AROUND)
        .mapToObj(line ->
            sources
                .verbatim(new SourceLine(at.file(), line, 0))
                .map(text -> "%s %4d  %s".formatted(line == at.line() ? "=>" : "  ", line, text)))
        .flatMap(Optional::stream)
        .collect(joining("\n"));
  }

  /** Inactive lanes are in parentheses. A tuple of over two is shown register by register. */
  String register(Lanes lanes, Format format) {
    Wave wave = debugger.wave();
    Register register = lanes.register();
    if (register.dwords() > 2) {
      return IntStream.range(0, register.dwords())
          .mapToObj(dword -> register(new Lanes(register.dword(dword), lanes.lane()), format))
          .collect(joining("\n"));
    }
    IntFunction<String> value =
        lane -> format.show(register.bits(wave, lane), 4 * register.dwords());
    if (!register.perLane() || lanes.lane() >= 0) {
      return lanes + " = " + value.apply(Math.max(0, lanes.lane()));
    }
    return table(
        register.toString(),
        wave.code().layout().lanes(),
        lane ->
            (wave.exec() >>> lane & 1) != 0 ? value.apply(lane) : "(" + value.apply(lane) + ")");
  }

  String memory(Location location, Format format) {
    ElementType type = format.typeOr(location.type());
    int wanted =
        format.count() > 0 ? format.count() : (int) Math.min(location.count(), ELEMENTS_BY_DEFAULT);
    byte[] bytes = debugger.read(location.address(), wanted * type.bytes());
    if (bytes.length < type.bytes()) {
      throw new InputException("there is no memory at " + location.name());
    }
    IntFunction<String> value =
        i ->
            format.style().isEmpty()
                ? type.format(type.get(bytes, i))
                : format.show(type.get(bytes, i), type.bytes());
    return wanted == 1
        ? location.name() + " = " + value.apply(0)
        : table(location.name(), bytes.length / type.bytes(), value);
  }

  private static String table(String name, int count, IntFunction<String> value) {
    List<String> values = IntStream.range(0, count).mapToObj(value).toList();
    String cell = " %" + values.stream().mapToInt(String::length).max().orElse(1) + "s";
    var text = new StringBuilder(name + " =");
    for (int i = 0; i < count; i++) {
      text.append(i % VALUES_IN_A_LINE == 0 ? "\n%4d:".formatted(i) : "")
          .append(cell.formatted(values.get(i)));
    }
    return text.toString();
  }

  String scalarRegisters() {
    Wave wave = debugger.wave();
    int lanes = wave.code().layout().lanes();
    String special =
        Stream.of("exec", "vcc", "scc", "m0", "mode")
            .map(name -> register(Lanes.parse(name, lanes), Format.DEFAULT))
            .collect(joining("  "));
    return special
        + "\n"
        + table(
            "s",
            Math.min(wave.code().layout().sgprs(), Register.SGPRS),
            i -> "%08x".formatted(wave.frame()[i]));
  }

  String waves() {
    Wave selected = debugger.wave();
    return debugger.waves().stream()
        .map(wave ->
            "%s %-10s %-10s exec 0x%x  0x%04x  %s"
                .formatted(
                    wave.equals(selected) ? "*" : " ",
                    WaveChoice.of(wave),
                    status(wave),
                    wave.exec(),
                    wave.pc(),
                    listing.textAt(wave.pc())))
        .collect(joining("\n"));
  }

  private static String status(Wave wave) {
    return wave.status().name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  String waits() {
    List<Waits.Pending> pending = Waits.pending(debugger.wave());
    return pending.isEmpty()
        ? "no load is in flight"
        : pending.stream()
            .map(load ->
                "%s from 0x%04x needs %s".formatted(load.registers(), load.pc(), load.waitText()))
            .collect(joining("\n"));
  }
}
