package org.wavemu.kernels.compile;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** A kind of source file, known by its extension. */
public enum Language {
  OPENCL("cl", "cl"),
  HIP("hip", "hip"),
  LLVM_IR("ll", "ir"),
  LLVM_BITCODE("bc", "ir"),
  ASSEMBLY("s", "assembler");

  private final String extension;
  private final String clangName;

  Language(String extension, String clangName) {
    this.extension = extension;
    this.clangName = clangName;
  }

  /** The language of a source file, or nothing for any other file. */
  public static Optional<Language> of(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    for (Language language : values()) {
      if (name.endsWith("." + language.extension)) {
        return Optional.of(language);
      }
    }
    return Optional.empty();
  }

  /** What follows clang's {@code -x}. */
  String clangName() {
    return clangName;
  }

  boolean isPreprocessed() {
    return this == OPENCL || this == HIP;
  }
}
