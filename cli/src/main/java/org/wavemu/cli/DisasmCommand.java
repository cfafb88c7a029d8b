package org.wavemu.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.wavemu.kernels.assembly.Disassembler;
import org.wavemu.kernels.object.CodeObject;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "disasm",
    description = "Lists machine code in LLVM's syntax, with labels, source lines and descriptors.",
    footer = {"%nExample:", "  wavemu disasm examples/saxpy.cl --target gfx700"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class DisasmCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "A code object, bundle, host file or source file.")
  private Path file;

  @Option(names = "--kernel", paramLabel = "K", description = "Lists this kernel alone.")
  private @Nullable String kernel;

  @Option(
      names = "--plain",
      description = "Prints instruction text only, one a line, with branch offsets as numbers.")
  private boolean plain;

  @Mixin private BuildMixin build;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    for (CodeObject object : build.loadAll(file, build.target(), kernel)) {
      var disassembler =
          new Disassembler(
              object,
              build.waveSize(object.target()),
              kernel == null ? null : object.kernel(kernel),
              out::write);
      if (plain) {
        disassembler.writePlain();
      } else {
        disassembler.writeListing();
      }
      if (out.checkError()) {
        return; // the reader, such as head, has had enough
      }
    }
  }
}
