package org.wavemu.kernels.compile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.kernels.assembly.Assembler;
import org.wavemu.kernels.io.InputFiles;
import org.wavemu.kernels.object.CodeObject;

/** Turns source files into code objects. Safe to share between threads. */
public final class Compiler {
  private static final int LARGEST_SOURCE = 256 << 20;

  private final Map<String, String> environment;
  private final @Nullable String clang;
  private final Consumer<String> warnings;
  private final CompileCache cache;
  private final Map<Language, Map<String, String>> headers = new ConcurrentHashMap<>();
  private @Nullable Toolchain toolchain;
  private String fingerprint = "";

  Compiler(Map<String, String> environment, @Nullable String clang, Consumer<String> warnings) {
    this.environment = environment;
    this.clang = clang;
    this.warnings = warnings;
    this.cache = CompileCache.in(environment);
  }

  /** The installed clang, with its warnings dropped. It is looked for when first needed. */
  public static Compiler installed() {
    return of(null, _ -> {});
  }

  /**
   * The clang with this name or path, or else the installed one.
   *
   * @param warnings gets what a compile that succeeds has to say, if anything
   */
  public static Compiler of(@Nullable String clang, Consumer<String> warnings) {
    return new Compiler(System.getenv(), clang, warnings);
  }

  /**
   * The bytes of the code object.
   *
   * @throws InputException with the compiler's own words if it refuses the source
   */
  public byte[] compile(Path source, BuildOptions options) {
    Language language =
        Language.of(source)
            .orElseThrow(
                () -> new InputException(source + ": not a .cl, .hip, .ll, .bc or .s file"));
    boolean needsClang =
        language != Language.ASSEMBLY || clang != null || !options.flags().isEmpty();
    return needsClang ? runClang(source, language, options) : assemble(source, options);
  }

  /** What our assembler refuses may still be in a corner of LLVM's syntax that clang knows. */
  private byte[] assemble(Path source, BuildOptions options) {
    String text = Assembler.read(source);
    try {
      return new Assembler(options.target(), options.waveSize())
          .assemble(text, ClangCommand.name(source, options.directory()))
          .toElf();
    } catch (InputException ours) {
      try {
        return runClang(source, Language.ASSEMBLY, options);
      } catch (InputException clangs) {
        throw Assembler.usesMacros(text) ? clangs : ours;
      }
    }
  }

  private byte[] runClang(Path source, Language language, BuildOptions options) {
    long started = System.currentTimeMillis();
    byte[] text = InputFiles.read(source, LARGEST_SOURCE);
    List<String> arguments = ClangCommand.arguments(toolchain(), source, language, options);
    Map<String, String> support = headers.computeIfAbsent(language, SupportHeaders::of);
    String key = key(text, arguments, support);
    byte[] cached = cache.get(key, options.directory());
    if (cached != null) {
      return cached;
    }
    ClangRun.Result result;
    try (var run = new ClangRun(toolchain().clang(), options.directory())) {
      result = run.compile(language, arguments, support);
    } catch (IOException e) {
      throw InputFiles.failure(toolchain().clang(), e);
    }
    if (!result.warnings().isEmpty()) {
      warnings.accept(result.warnings());
    }
    boolean editedMeanwhile =
        Stream.concat(
                Stream.of(source), result.includes().stream().map(options.directory()::resolve))
            .map(file -> file.toFile().lastModified())
            .anyMatch(time -> time > started && time <= System.currentTimeMillis());
    if (!editedMeanwhile && !hasUnlistedIncludes(language, text)) {
      cache.put(key, options.directory(), result.includes(), result.codeObject());
    }
    return result.codeObject();
  }

  /** The same, parsed. */
  public CodeObject build(Path source, BuildOptions options) {
    return CodeObject.parse(compile(source, options), source.toString());
  }

  /** The assembler does not say which files it read. */
  private static boolean hasUnlistedIncludes(Language language, byte[] source) {
    return language == Language.ASSEMBLY
        && Pattern.compile("(?i)\\.inc(lude|bin)").matcher(new String(source, ISO_8859_1)).find();
  }

  private synchronized String key(
      byte[] source, List<String> arguments, Map<String, String> support) {
    List<String> parts = new ArrayList<>(List.of(fingerprint, CompileCache.hash(source)));
    parts.addAll(arguments);
    parts.addAll(support.values());
    return CompileCache.hash(String.join("\0", parts).getBytes(UTF_8));
  }

  private synchronized Toolchain toolchain() {
    if (toolchain == null) {
      toolchain = Toolchain.find(environment, clang);
      fingerprint = toolchain.fingerprint();
    }
    return toolchain;
  }
}
