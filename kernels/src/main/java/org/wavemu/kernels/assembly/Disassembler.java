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
  private final @Nullable Kernel only;
  private final Consumer<String> output;
  private final CodeWalk walk;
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
    this.only = only;
    this.output = output;
    walk = new CodeWalk(object, waveSize);
  }

  /** Writes one instruction a line and nothing else, with branch offsets as numbers. */
  public void writePlain() {
    for (CodeSection section : sections()) {
      for (begin(section); walk.next(); ) {
        if (!walk.isPadding()) {
          line(walk.text());
        }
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
      nameBranchTargets(section);
      for (begin(section); walk.next(); ) {
        symbols.getOrDefault(walk.address(), List.of()).forEach(this::writeSymbol);
        String label = labels.get(walk.address());
        if (label != null) {
          line(label + ":");
        }
        object.lines().at(walk.address()).ifPresent(this::writeSource);
        writeInstruction();
      }
    }
    (only == null ? object.kernels() : List.of(only)).forEach(this::writeDescriptor);
    flush();
  }

  private List<CodeSection> sections() {
    return object.codeSections().stream()
        .filter(each -> only == null || each.contains(only.entry()))
        .toList();
  }

  private void begin(CodeSection section) {
    if (only == null) {
      walk.begin(section, section.address(), section.end());
    } else {
      walk.begin(section, only.entry(), Math.min(section.end(), object.endOfCodeAt(only.entry())));
    }
  }

  private void nameBranchTargets(CodeSection section) {
    Set<Long> targets = new HashSet<>();
    var starts = new BitSet();
    for (begin(section); walk.next(); ) {
      starts.set((int) walk.address());
      targets.add(walk.branchTarget());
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

  private void writeInstruction() {
    if (walk.isPadding() || (walk.size() == 4 && walk.dword(0) == 0)) {
      line("\t.zero " + walk.size());
      return;
    }
    int start = text.length();
    text.append('\t').append(walk.text());
    String label = labels.get(walk.branchTarget());
    if (label != null) {
      text.replace(text.lastIndexOf(" ") + 1, text.length(), label);
    }
    text.repeat(' ', Math.max(1, start + COMMENT_COLUMN - text.length()));
    text.append("; ").append(HEX.toHexDigits(walk.address(), 8)).append(':');
    for (int at = 0; at + 4 <= walk.size(); at += 4) {
      text.append(' ').append(HEX.toHexDigits(walk.dword(at)));
    }
    endLine();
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
