package org.wavemu.testing;

import java.nio.file.Files;
import java.nio.file.Path;

/** LLVM 22's tools, for the tests that need them. */
public final class Llvm {
  private Llvm() {}

  /** Skips the test unless clang, lld and libclc are installed. */
  public static void assumeCompiler() {
    tool("clang");
    tool("ld.lld");
    Installed.assume(Files.exists(Path.of("/usr/lib/clc/amdgcn-amd-amdhsa.bc")), "libclc-22");
  }

  /** The path of a tool such as {@code llvm-mc}. Skips the test if it is absent. */
  public static String tool(String name) {
    return Installed.program(name + "-22");
  }
}
