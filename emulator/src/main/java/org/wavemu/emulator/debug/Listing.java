package org.wavemu.emulator.debug;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.Spelling;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.emulator.run.Build;
import org.wavemu.emulator.wave.Code;
import org.wavemu.kernels.dwarf.SourceLine;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.Symbol;

/** A program's instructions, labels and source lines, by pc. */
public final class Listing {
  private static final Pattern LINE = Pattern.compile("(?:(.+):)?(\\d{1,9})");
  private static final Pattern ADDRESS =
      Pattern.compile("\\*?0x(\\p{XDigit}{1,7})|(.+)\\+(\\d{1,9})");
  private static final int MOST_LINES_SKIPPED = 50;

  private final Build build;
  private final CodeObject object;
  private final Code code;

  private final List<Integer> pcs = new ArrayList<>();

  Listing(Build build, Code code) {
    this.build = build;
    this.object = build.object();
    this.code = code;

    for (int pc = (int) object.codeStart(); pc < object.codeEnd(); ) {
      pcs.add(pc);
      Instruction instruction = code.instructionAt(pc);
      pc += instruction == null ? 4 : instruction.size();
    }
  }

  /** The instruction so many on from the one at a pc, or back; none if that is outside the code. */
  public Optional<Integer> neighbour(int pc, int distance) {
    int found = Collections.binarySearch(pcs, pc);
    long index = (long) (found >= 0 ? found : -found - 1) + distance;
    return index >= 0 && index < pcs.size() ? Optional.of(pcs.get((int) index)) : Optional.empty();
  }

  public String textAt(int pc) {
    return code.textAt(pc);
  }

  public Optional<SourceLine> lineAt(int pc) {
    return build.sourceLine(pc);
  }

  /** A pc as {@code function+offset}. */
  public String placeOf(int pc) {
    return object
        .functionAt(pc)
        .map(function ->
            function.demangledName()
                + (pc == function.address() ? "" : "+" + (pc - function.address())))
        .orElse(code.kernel());
  }

  public List<String> labels() {
    return object.symbols().stream().filter(Symbol::isCode).map(Symbol::name).toList();
  }

  /**
   * The instructions at a label, {@code label+8}, {@code *0x1600}, {@code 12} or {@code k.cl:12}. A
   * bare line is in the file of the instruction {@code here}.
   */
  Set<Integer> resolve(String location, int here) {
    Matcher line = LINE.matcher(location);
    if (line.matches()) {
      String file =
          line.group(1) != null ? line.group(1) : lineAt(here).map(SourceLine::fileName).orElse("");
      return atLine(file, Integer.parseInt(line.group(2)));
    }
    Matcher address = ADDRESS.matcher(location);
    int pc =
        !address.matches()
            ? label(location)
            : address.group(1) != null
                ? Integer.parseInt(address.group(1), 16)
                : label(address.group(2)) + Integer.parseInt(address.group(3));
    if (Collections.binarySearch(pcs, pc) < 0) {
      throw new InputException("no instruction starts at 0x" + Integer.toHexString(pc));
    }
    return Set.of(pc);
  }

  /** Where a line begins, or the next that has code. */
  public Set<Integer> atLine(String file, int line) {
    for (int tried = line; tried <= line + MOST_LINES_SKIPPED; tried++) {
      Set<Integer> found = new TreeSet<>();
      object.lines().addressesOf(file, tried).forEach(address -> found.add(address.intValue()));
      if (!found.isEmpty()) {
        return found;
      }
    }
    throw new InputException(
        object.lines().isEmpty()
            ? "the program has no line table"
            : "there is no code at or just after " + file + ":" + line);
  }

  private int label(String name) {
    return object.symbols().stream()
        .filter(symbol ->
            symbol.isCode()
                && (symbol.name().equals(name)
                    || symbol.demangledName().replaceFirst("\\(.*", "").equals(name)))
        .map(symbol -> (int) symbol.address())
        .findFirst()
        .orElseThrow(() ->
            new InputException("there is no label '" + name + "'" + Spelling.hint(name, labels())));
  }

  /** Tells a return from a long branch, which is the same instruction. */
  boolean followsCall(int pc) {
    return neighbour(pc, -1).map(code::instructionAt).filter(Listing::isCall).isPresent();
  }

  static boolean isCall(Instruction instruction) {
    return instruction.name().equals("s_swappc_b64") || instruction.name().equals("s_call_b64");
  }
}
