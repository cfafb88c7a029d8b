package org.wavemu.kernels.assembly;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Printer;
import org.wavemu.kernels.dwarf.SourceFiles;
import org.wavemu.kernels.dwarf.SourceLine;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.CodeSection;
import org.wavemu.kernels.object.Kernel;
import org.wavemu.kernels.object.Symbol;

/** Lists a code object in LLVM's syntax. Bytes that are no instruction appear as data. */
public final class Disassembler {
  private static final int CHUNK_CHARS = 1 << 16;
  private static final int COMMENT_COLUMN = 60;
  private static final HexFormat HEX = HexFormat.of();

  private final CodeObject object;
  private final int waveSize;
  private final @Nullable Kernel only;
  private final Consumer<String> output;
  private final Printer printer;
  private final StringBuilder text = new StringBuilder();
  private final SourceFiles sources = new SourceFiles();
  private final Map<Long, String> labels = new HashMap<>();
  private @Nullable SourceLine lastSource;

  /**
   * A disassembler that passes its text to {@code output} in pieces.
   *
   * @param waveSize for an object with no kernel descriptor to tell it
   * @param only the one kernel to list, or null for all the code
   */
  public Disassembler(
      CodeObject object, int waveSize, @Nullable Kernel only, Consumer<String> output) {
    this.object = object;
    this.waveSize = waveSize;
    this.only = only;
    this.output = output;
    printer = new Printer(object.target());
  }

  /** Writes one instruction a line and nothing else, with branch offsets as numbers. */
  public void writePlain() {
    for (CodeSection section : sections()) {
      var walk = new CodeWalk(object, section, waveSize);
      long end = end(section);
      for (walk.moveTo(start(section)); walk.next(end); endLine()) {
        appendInstruction(walk);
      }
    }
    flush();
  }

  /** Writes a listing with labels, addresses, encodings, source lines and kernel descriptors. */
  public void writeListing() {
    line("\t.amdgcn_target \"amdgcn-amd-amdhsa--" + object.target().id() + "\"");
    Map<Long, List<Symbol>> symbols =
        object.symbols().stream().collect(Collectors.groupingBy(Symbol::address));
    for (CodeSection section : sections()) {
      line(
          section.name().equals(Unit.TEXT)
              ? "\t.text"
              : "\t.section " + quoted(section.name()) + ",\"ax\"");
      var walk = new CodeWalk(object, section, waveSize);
      nameBranchTargets(walk, section);
      long end = end(section);
      for (walk.moveTo(start(section)); walk.next(end); ) {
        symbols.getOrDefault(walk.address(), List.of()).forEach(this::writeSymbol);
        String label = labels.get(walk.address());
        if (label != null) {
          line(label + ":");
        }
        object.lines().at(walk.address()).ifPresent(this::writeSource);
        writeInstruction(walk);
      }
    }
    (only == null ? object.kernels() : List.of(only)).forEach(this::writeDescriptor);
    flush();
  }

  private List<CodeSection> sections() {
    return object.codeSections().stream()
        .filter(
            each -> only == null || (each.address() <= only.entry() && only.entry() < each.end()))
        .toList();
  }

  private long start(CodeSection section) {
    return only == null ? section.address() : only.entry();
  }

  private long end(CodeSection section) {
    return only == null ? section.end() : Math.min(section.end(), object.endOfCodeAt(only.entry()));
  }

  private void nameBranchTargets(CodeWalk walk, CodeSection section) {
    Set<Long> targets = new HashSet<>();
    long end = end(section);
    var starts = new BitSet();
    for (walk.moveTo(start(section)); walk.next(end); ) {
      starts.set((int) walk.address());
      Instruction instruction = walk.instruction();
      if (instruction != null && instruction.isRelativeBranch()) {
        targets.add(walk.address() + instruction.branchDistance());
      }
    }
    for (long target : targets) {
      if (target >= 0 && starts.get((int) target)) {
        labels.put(target, ".L" + Long.toHexString(target));
      }
    }
  }

  private void writeSymbol(Symbol symbol) {
    String name = quoted(symbol.name());
    if (symbol.kind() == Symbol.Kind.FUNCTION) {
      line("");
      line("\t.type " + name + ",@function");
      lastSource = null;
    }
    String demangled = symbol.demangledName();
    line(name + ":" + (demangled.equals(symbol.name()) ? "" : " ; " + demangled));
  }

  private void writeSource(SourceLine source) {
    if (lastSource == null
        || lastSource.line() != source.line()
        || !lastSource.file().equals(source.file())) {
      line(
          ("; " + source.fileName() + ":" + source.line() + "  " + sources.text(source).orElse(""))
              .stripTrailing());
    }
    lastSource = source;
  }

  private void writeInstruction(CodeWalk walk) {
    int start = text.length();
    text.append('\t');
    appendInstruction(walk);
    Instruction instruction = walk.instruction();
    if (instruction != null && instruction.isRelativeBranch()) {
      String label = labels.get(walk.address() + instruction.branchDistance());
      if (label != null) {
        text.replace(text.lastIndexOf(" ") + 1, text.length(), label);
      }
    }
    text.repeat(' ', Math.max(1, start + COMMENT_COLUMN - text.length()));
    text.append("; ").append(HEX.toHexDigits(walk.address(), 8)).append(':');
    for (int at = 0; at + 4 <= walk.size(); at += 4) {
      text.append(' ').append(HEX.toHexDigits(walk.word(at)));
    }
    endLine();
  }

  private void appendInstruction(CodeWalk walk) {
    Instruction instruction = walk.instruction();
    if (instruction != null) {
      printer.print(instruction, text);
    } else {
      text.append(walk.size() == 1 ? ".byte 0x" : ".long 0x");
      text.append(HEX.toHexDigits(walk.word(0), 2 * walk.size()));
    }
  }

  private void writeDescriptor(Kernel kernel) {
    line("\n\t.rodata\n\t.p2align 6");
    line("\t.globl " + quoted(kernel.name()));
    line("\t.amdhsa_kernel " + quoted(kernel.name()));
    DescriptorText.directives(kernel.descriptor()).forEach(directive -> line("\t\t" + directive));
    line("\t.end_amdhsa_kernel");
  }

  private static String quoted(String name) {
    return name.chars().allMatch(Cursor::isWordPart)
        ? name
        : '"' + name.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  private void line(String line) {
    text.append(line);
    endLine();
  }

  private void endLine() {
    text.append('\n');
    if (text.length() >= CHUNK_CHARS) {
      flush();
    }
  }

  private void flush() {
    output.accept(text.toString());
    text.setLength(0);
  }
}
