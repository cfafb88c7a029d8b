package org.wavemu.kernels.object;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.wavemu.testing.Llvm;
import org.wavemu.testing.Project;

/** Builds a HIP file with variables, a call and templates into the forms that users have. */
public final class Samples {
  public static final Path SOURCE =
      Project.path("kernels/src/test/resources/org/wavemu/kernels/object/variables.hip");

  private Samples() {}

  /** Runs clang with flags that are separated by spaces. */
  public static Path build(Path output, String flags) {
    Llvm.assumeCompiler();
    List<Object> arguments = new ArrayList<>(List.of(flags.split(" ", -1)));
    arguments.addFirst("-O2");
    arguments.addAll(List.of("-x", "hip", "-nogpulib", "-nogpuinc", SOURCE, "-o", output));
    Llvm.run("clang", arguments.toArray());
    return output;
  }

  public static Path linked(Path output, String flags) {
    return build(output, "--offload-device-only --no-gpu-bundle-output " + flags);
  }

  public static Path assembly(Path output, String flags) {
    return linked(output, "-S " + flags);
  }

  public static Path relocatable(Path output, String target, String flags) {
    Path text = assembly(Path.of(output + ".s"), "--offload-arch=" + target + " " + flags);
    Llvm.run(
        "llvm-mc",
        "-triple=amdgcn-amd-amdhsa",
        "-mcpu=" + target,
        "-filetype=obj",
        text,
        "-o",
        output);
    return output;
  }
}
