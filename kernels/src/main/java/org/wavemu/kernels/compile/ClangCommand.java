package org.wavemu.kernels.compile;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;

/** The arguments that have clang turn one source file into a code object. */
final class ClangCommand {
  /** Stands for the directory of the support headers, which differs from run to run. */
  static final String SUPPORT = "<support>";

  private final List<String> arguments = new ArrayList<>();
  private final Toolchain toolchain;

  private ClangCommand(Toolchain toolchain) {
    this.toolchain = toolchain;
  }

  /** Every argument that decides the result, and none that says where it goes. */
  static List<String> arguments(
      Toolchain toolchain, Path source, Language language, BuildOptions options) {
    var command = new ClangCommand(toolchain);
    command.addTarget(language, options);
    // Line tables put source lines into fault reports, and leave the instructions as they are.
    command.add("-gline-tables-only", "-fdebug-compilation-dir=.", "-Qunused-arguments");
    switch (language) {
      case OPENCL -> command.addOpenCl(options.target());
      case HIP -> command.addHip(options.waveSize());
      case LLVM_IR, LLVM_BITCODE -> command.add("-nogpulib", "-Wno-override-module");
      case ASSEMBLY -> {}
    }
    if (language != Language.ASSEMBLY) {
      command.add("-O" + options.optimization());
    }
    command.arguments.addAll(options.flags());
    command.add("-x", language.clangName(), name(source, options.directory()));
    return command.arguments;
  }

  /** A relative name where there is one, so that copies of a folder share cache entries. */
  static String name(Path source, Path directory) {
    Path file = source.toAbsolutePath();
    Path start = directory.toAbsolutePath();
    if (String.valueOf(file.getFileName()).startsWith("@")) {
      throw new InputException(
          source + ": clang takes a name that starts with @ for a file of flags");
    }
    return file.startsWith(start)
        ? "./" + file.subpath(start.getNameCount(), file.getNameCount())
        : file.toString();
  }

  private void addTarget(Language language, BuildOptions options) {
    Target target = options.target();
    if (language == Language.HIP) {
      add("--offload-device-only", "--no-gpu-bundle-output", "--offload-arch=" + target.id());
    } else {
      add("--target=amdgcn-amd-amdhsa", "-mcpu=" + target.id());
    }
    if (options.waveSize() != target.defaultWaveSize()) {
      add("-mwavefrontsize64");
    }
  }

  private void addOpenCl(Target target) {
    add(target.has(Feature.FLAT_ADDRESSING) ? "-cl-std=CL2.0" : "-cl-std=CL1.2");
    if (toolchain.rocm() != null) {
      add("--rocm-path=" + toolchain.rocm());
    } else if (toolchain.libclc() == null) {
      throw new InputException(
          "compiling OpenCL needs libclc; "
              + Toolchain.INSTALL
              + ", or set WAVEMU_LIBCLC to the path of amdgcn-amd-amdhsa.bc");
    } else {
      add("-include", SUPPORT + "/" + SupportHeaders.WORK_ITEMS);
      addLibclc();
    }
  }

  private void addHip(int waveSize) {
    add("-mprintf-kind=buffered");
    if (toolchain.rocm() != null) {
      add("--rocm-path=" + toolchain.rocm());
    } else {
      add("-nogpuinc", "-isystem", SUPPORT, "-DWAVEMU_WAVE_SIZE=" + waveSize);
      addLibclc();
    }
  }

  private void addLibclc() {
    add("-nogpulib");
    if (toolchain.libclc() != null) {
      add("-Xclang", "-mlink-builtin-bitcode", "-Xclang", toolchain.libclc().toString());
    }
  }

  private void add(String... more) {
    Collections.addAll(arguments, more);
  }
}
