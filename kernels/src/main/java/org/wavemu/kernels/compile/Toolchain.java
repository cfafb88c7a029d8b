package org.wavemu.kernels.compile;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.kernels.io.InputFiles;

/**
 * The installed compiler and device libraries. Finding them starts no process.
 *
 * @param libclc OpenCL's built-in functions, as bitcode
 * @param rocm the root of ROCm, whose headers and libraries are used in place of ours and libclc
 */
record Toolchain(Path clang, @Nullable Path libclc, @Nullable Path rocm) {
  static final String INSTALL = "on Debian or Ubuntu, apt-get install clang-22 lld-22 libclc-22";

  private static final int TESTED_VERSION = 22;
  private static final int NEWEST_VERSION = 30;
  private static final int OLDEST_VERSION = 17;

  /** The toolchain that an environment gives, with the clang of this name or path, if any. */
  static Toolchain find(Map<String, String> environment, @Nullable String chosen) {
    Path root = Path.of(environment.getOrDefault("ROCM_PATH", "/opt/rocm"));
    Path rocm = Files.isDirectory(root.resolve("amdgcn/bitcode")) ? root : null;
    String named = chosen != null ? chosen : environment.get("WAVEMU_CLANG");
    List<String> path = List.of(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1));
    Path clang = program(named == null ? usualNames(rocm) : List.of(named), path);
    if (clang == null) {
      throw new InputException(
          named == null
              ? "compiling needs clang; " + INSTALL + ", or set WAVEMU_CLANG to its path"
              : "the compiler '" + named + "' was not found");
    }
    return new Toolchain(clang, libclc(environment, clang), rocm);
  }

  private static List<String> usualNames(@Nullable Path rocm) {
    List<String> names = new ArrayList<>();
    if (rocm != null) {
      names.add(rocm.resolve("llvm/bin/clang").toString());
    }
    names.add("clang-" + TESTED_VERSION);
    for (int version = NEWEST_VERSION; version >= OLDEST_VERSION; version--) {
      names.add("clang-" + version);
    }
    names.add("clang");
    return names;
  }

  private static @Nullable Path program(List<String> names, List<String> path) {
    for (String name : names) {
      for (String directory : name.contains("/") ? List.of(".") : path) {
        Path file = Path.of(directory).resolve(name);
        if (!directory.isEmpty() && Files.isRegularFile(file) && Files.isExecutable(file)) {
          return file.toAbsolutePath().normalize();
        }
      }
    }
    return null;
  }

  private static @Nullable Path libclc(Map<String, String> environment, Path clang) {
    String named = environment.get("WAVEMU_LIBCLC");
    if (named != null) {
      return Path.of(named).toAbsolutePath();
    }
    for (Path prefix : List.of(clang.resolveSibling("..").normalize(), Path.of("/usr"))) {
      for (String directory : List.of("lib/clc", "lib64/clc", "share/clc")) {
        for (String name : List.of("amdgcn-amd-amdhsa.bc", "amdgcn--amdhsa.bc")) {
          Path file = prefix.resolve(directory).resolve(name);
          if (Files.isRegularFile(file)) {
            return file;
          }
        }
      }
    }
    return null;
  }

  /**
   * Text that changes when the compiler does. LLVM's shared libraries count, since rebuilding a
   * back end can leave clang's own file untouched.
   */
  String fingerprint() {
    try {
      Path real = clang.toRealPath();
      Set<File> parts =
          new TreeSet<>(List.of(real.toFile(), real.resolveSibling("ld.lld").toFile()));
      File libraries = real.resolveSibling("../lib").normalize().toFile();
      for (String name : Objects.requireNonNullElse(libraries.list(), new String[0])) {
        if ((name.startsWith("libLLVM") || name.startsWith("libclang-cpp"))
            && !name.endsWith(".a")) {
          parts.add(new File(libraries, name));
        }
      }
      if (libclc != null) {
        parts.add(libclc.toFile());
      }
      if (rocm != null) {
        parts.add(rocm.resolve("amdgcn/bitcode/ocml.bc").toFile());
      }
      var text = new StringBuilder();
      for (File part : parts) {
        text.append(part).append(' ').append(part.length());
        text.append(' ').append(part.lastModified()).append('\n');
      }
      return text.toString();
    } catch (IOException e) {
      throw InputFiles.failure(clang, e);
    }
  }
}
