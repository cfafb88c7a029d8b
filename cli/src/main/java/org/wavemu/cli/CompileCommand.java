package org.wavemu.cli;

import java.nio.file.Path;
import org.wavemu.kernels.io.OutputFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "compile",
    description = "Compiles a .cl, .hip, .ll or .s file to a code object, as run and test do.",
    footer = {
      "%nExample:",
      "  wavemu compile examples/saxpy.cl --target gfx942 -O3 -o saxpy.hsaco"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class CompileCommand implements Runnable {
  @Parameters(paramLabel = "FILE", description = "The source file.")
  private Path source;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "OUT",
      description = "The code object to write.")
  private Path output;

  @Mixin private BuildMixin build;

  @Override
  public void run() {
    OutputFiles.write(output, build.compiler().compile(source, build.options()));
  }
}
