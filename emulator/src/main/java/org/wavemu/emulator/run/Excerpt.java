package org.wavemu.emulator.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.wavemu.decoder.instruction.Decoder;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Printer;
import org.wavemu.kernels.dwarf.SourceFiles;
import org.wavemu.kernels.dwarf.SourceLine;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.CodeSection;
import org.wavemu.kernels.object.Symbol;

/** Shows one instruction of a program: its source line, and its place in the listing. */
record Excerpt(Build build, int waveSize) {
  private static final int LINES_BEFORE = 2;
  private static final int LONGEST_LINE = 240;

  /** The start of a heading: the source line, or else the code object and address. */
  String place(int pc) {
    return build
        .sourceLine(pc)
        .map(at -> at.file() + ":" + at.line() + (at.column() == 0 ? "" : ":" + at.column()))
        .orElse("%s:0x%x".formatted(build.object().origin(), pc));
  }

  /** Lines, each after a newline, with the instruction marked among its neighbours. */
  String show(int pc, String instruction) {
    var text = new StringBuilder();
    build.sourceLine(pc).ifPresent(line -> appendSource(text, line));
    List<String> before = new ArrayList<>();
    String after = "";
    for (CodeSection section : build.object().codeSections()) {
      if (pc >= section.address() && pc < section.end()) {
        after = neighbours(section, pc, before);
      }
    }
    before.forEach(text::append);
    return text.append(row(">", pc, instruction)).append(after).toString();
  }

  /** Adds the rows before {@code pc}, and returns the one after it. */
  private String neighbours(CodeSection section, int pc, List<String> before) {
    CodeObject object = build.object();
    var code = new byte[section.bytes().remaining()];
    section.bytes().duplicate().get(code);
    var decoder = new Decoder(object.target(), waveSize);
    long at = Math.max(section.address(), object.functionAt(pc).map(Symbol::address).orElse(0L));
    while (at < section.end()) {
      Instruction instruction = decoder.decode(code, (int) (at - section.address()));
      String row = instruction == null ? "" : row(" ", at, Printer.print(instruction));
      if (at > pc) {
        return row;
      }
      if (at < pc) {
        before.add(row);
        if (before.size() > LINES_BEFORE) {
          before.removeFirst();
        }
      }
      at += instruction == null ? Integer.BYTES : instruction.size();
    }
    return "";
  }

  private static String row(String mark, long address, String instruction) {
    return "\n    %s 0x%04x  %s".formatted(mark, address, instruction);
  }

  private static void appendSource(StringBuilder text, SourceLine at) {
    Optional<String> found = new SourceFiles().verbatim(at);
    if (found.isEmpty() || found.get().length() > LONGEST_LINE) {
      return;
    }
    String line = found.get();
    text.append("\n%6d | %s".formatted(at.line(), line));
    if (at.column() > 0 && at.column() <= line.length()) {
      text.append("\n       | ")
          .append(line.substring(0, at.column() - 1).replaceAll("[^\t]", " "))
          .append('^');
    }
  }
}
