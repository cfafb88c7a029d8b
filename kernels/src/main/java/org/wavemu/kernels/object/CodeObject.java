package org.wavemu.kernels.object;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.dwarf.LineTable;
import org.wavemu.kernels.elf.ByteReader;
import org.wavemu.kernels.elf.ElfFile;
import org.wavemu.kernels.elf.ElfSymbol;
import org.wavemu.kernels.elf.Section;

/**
 * The code and data for one target, linked or relocatable. Addresses are offsets into the image.
 * {@link CodeObjects} finds one in a file.
 */
public final class CodeObject {
  public static final String DESCRIPTOR_SUFFIX = ".kd";

  private final ElfFile elf;
  private final Target target;
  private final Linker linker;
  private final List<Symbol> symbols;
  private final List<CodeSection> codeSections = new ArrayList<>();
  private @Nullable MetadataNotes metadata;
  private @Nullable List<Kernel> kernels;
  private @Nullable LineTable lines;

  /** Reads an AMDGPU ELF file; {@code origin} names it in errors. */
  public static CodeObject parse(byte[] bytes, String origin) {
    return new CodeObject(new ElfFile(new ByteReader(ByteBuffer.wrap(bytes), origin)));
  }

  CodeObject(ElfFile elf) {
    if (!elf.isAmdgpu()) {
      throw elf.error("not an AMDGPU code object");
    }
    this.elf = elf;
    target = readTarget();
    linker = new Linker(elf);
    symbols = readSymbols();
    for (Section section : elf.sections()) {
      if (section.isCode() && section.size() > 0) {
        codeSections.add(
            new CodeSection(
                section.name(), linker.address(section), elf.contents(section).buffer()));
      }
    }
  }

  private Target readTarget() {
    int flags = elf.flags();
    if (version() < 4) {
      // Here xnack and sramecc are a bit each, where later versions have off (2) or on (3).
      flags = (flags & 0x1ff) | (flags & 0x200) << 1 | 0xa00;
    }
    try {
      return Target.fromElfFlags(flags);
    } catch (InputException e) {
      throw new InputException(origin() + ": " + e.getMessage(), e);
    }
  }

  private List<Symbol> readSymbols() {
    List<Symbol> result = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (ElfSymbol symbol : linker.placedSymbols()) {
      long address = linker.address(symbol);
      boolean inImage =
          address >= 0 && symbol.size() >= 0 && symbol.size() <= imageSize() - address;
      boolean named = !symbol.name().isEmpty() && symbol.type() != ElfSymbol.SECTION;
      if (named && inImage && seen.add(symbol.name() + " " + address)) {
        result.add(new Symbol(symbol.name(), kindOf(symbol), address, symbol.size()));
      }
    }
    result.sort(Comparator.comparingLong(Symbol::address));
    return List.copyOf(result);
  }

  private Symbol.Kind kindOf(ElfSymbol symbol) {
    if (symbol.name().endsWith(DESCRIPTOR_SUFFIX)) {
      return Symbol.Kind.KERNEL_DESCRIPTOR;
    }
    if (!elf.section(symbol.section()).isCode() || symbol.type() == ElfSymbol.OBJECT) {
      return Symbol.Kind.VARIABLE;
    }
    return symbol.type() == ElfSymbol.FUNCTION ? Symbol.Kind.FUNCTION : Symbol.Kind.LABEL;
  }

  /** The file that this came from. */
  public String origin() {
    return elf.origin();
  }

  public Target target() {
    return target;
  }

  /** The code object version, such as 5. */
  public int version() {
    return elf.abiVersion() + 2;
  }

  public int imageSize() {
    return linker.imageSize();
  }

  /** The code and data as they are when loaded at {@code base}, in a new array. */
  public byte[] imageAt(long base) {
    return linker.image(base, /* complete= */ true);
  }

  public List<CodeSection> codeSections() {
    return List.copyOf(codeSections);
  }

  public long codeStart() {
    return codeSections.isEmpty() ? 0 : codeSections.getFirst().address();
  }

  /** The address just past the last instruction. */
  public long codeEnd() {
    return codeSections.isEmpty() ? 0 : codeSections.getLast().end();
  }

  /** Functions, labels, variables and descriptors, by address. */
  public List<Symbol> symbols() {
    return symbols;
  }

  /** The function whose code holds an address. One with no size reaches to the next. */
  public Optional<Symbol> functionAt(long address) {
    for (Symbol symbol : symbols.reversed()) {
      if (symbol.kind() == Symbol.Kind.FUNCTION && symbol.address() <= address) {
        return address < endOfCodeAt(symbol.address()) ? Optional.of(symbol) : Optional.empty();
      }
    }
    return Optional.empty();
  }

  /** Where the function or kernel that starts at an address ends. */
  public long endOfCodeAt(long start) {
    for (Symbol symbol : symbols) {
      if (symbol.isCode() && symbol.address() == start && symbol.size() > 0) {
        return start + symbol.size();
      } else if (symbol.kind() == Symbol.Kind.FUNCTION && symbol.address() > start) {
        return symbol.address();
      }
    }
    return codeEnd();
  }

  public List<Symbol> variables() {
    return symbols.stream().filter(symbol -> symbol.kind() == Symbol.Kind.VARIABLE).toList();
  }

  /** The program variable with a mangled or demangled name. */
  public Symbol variable(String name) {
    return new NameLookup<>("variable", origin(), variables(), Symbol::name).one(name);
  }

  public synchronized List<Kernel> kernels() {
    if (kernels == null) {
      kernels = readKernels(metadata()::kernel);
    }
    return kernels;
  }

  /**
   * The kernels' descriptors by the address of their code, without the cost of reading metadata.
   */
  public Map<Long, KernelDescriptor> descriptorsByEntry() {
    Map<Long, KernelDescriptor> descriptors = new TreeMap<>();
    for (Kernel kernel : readKernels(_ -> Optional.empty())) {
      descriptors.put(kernel.entry(), kernel.descriptor());
    }
    return descriptors;
  }

  private List<Kernel> readKernels(Function<Symbol, Optional<KernelMetadata>> metadataOf) {
    var image = new ByteReader(ByteBuffer.wrap(linker.image(0, /* complete= */ false)), origin());
    List<Kernel> result = new ArrayList<>();
    for (Symbol symbol : symbols) {
      if (symbol.kind() == Symbol.Kind.KERNEL_DESCRIPTOR) {
        byte[] bytes = image.slice(symbol.address(), KernelDescriptor.BYTES).toArray();
        var descriptor = new KernelDescriptor(target, bytes);
        String name =
            symbol.name().substring(0, symbol.name().length() - DESCRIPTOR_SUFFIX.length());
        long entry = symbol.address() + descriptor.entryOffset();
        if (entry < codeStart() || entry >= codeEnd()) {
          throw elf.error("the descriptor of kernel '" + name + "' points outside the code");
        }
        result.add(new Kernel(name, entry, symbol.address(), descriptor, metadataOf.apply(symbol)));
      }
    }
    return List.copyOf(result);
  }

  /**
   * The kernel with a name: mangled, or demangled with as much of its namespace, template arguments
   * and parameters as tells it from the others.
   */
  public Kernel kernel(String name) {
    return kernelLookup().one(name);
  }

  /** The kernel of an object that has just one. */
  public Kernel onlyKernel() {
    return kernelLookup().only();
  }

  private NameLookup<Kernel> kernelLookup() {
    return new NameLookup<>("kernel", origin(), kernels(), Kernel::name);
  }

  /** OpenCL's printf formats, each {@code id:count:size:...:format} as the metadata has it. */
  public List<String> printfFormats() {
    return metadata().printfFormats();
  }

  private synchronized MetadataNotes metadata() {
    if (metadata == null) {
      metadata = new MetadataNotes(elf);
    }
    return metadata;
  }

  /** The source lines of the code, which are none unless it was built with {@code -g}. */
  public synchronized LineTable lines() {
    if (lines == null) {
      lines =
          LineTable.parse(
              linker.debugSection(".debug_line"),
              linker.debugSection(".debug_line_str"),
              linker.debugSection(".debug_str"));
    }
    return lines;
  }
}
