package org.wavemu.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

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

  /** Runs a tool that must succeed, and returns what it printed on both streams. */
  public static String run(String name, Object... arguments) {
    var builder = new ProcessBuilder(tool(name)).redirectErrorStream(true);
    Arrays.stream(arguments).map(Object::toString).forEach(builder.command()::add);
    try {
      Process process = builder.start();
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.waitFor()).as("%s%n%s", builder.command(), output).isZero();
      return output;
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
