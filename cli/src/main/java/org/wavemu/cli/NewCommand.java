package org.wavemu.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.kernels.cases.StartingCase;
import org.wavemu.kernels.io.OutputFiles;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.Kernel;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "new",
    description = "Writes a starting case from a kernel's metadata.",
    footer = {"%nExample:", "  wavemu new examples/saxpy.cl -o first.case.toml"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class NewCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      description = "A code object, bundle, host program or source file.")
  private Path file;

  @Option(
      names = "--kernel",
      paramLabel = "K",
      description = "The kernel, if the file has several.")
  private @Nullable String name;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "CASE",
      description = "The case file, which must not exist. Default: standard output.")
  private @Nullable Path output;

  @Mixin private BuildMixin build;

  @Override
  public void run() {
    if (output != null && Files.exists(output)) {
      throw new InputException(output + ": it exists already");
    }
    CodeObject object = build.loadWithArgumentNames(file, name);
    Kernel kernel = name == null ? object.onlyKernel() : object.kernel(name);
    Path place =
        Objects.requireNonNullElse(output, file.getFileName()).toAbsolutePath().normalize();
    String source =
        place
            .resolveSibling(".")
            .normalize()
            .relativize(file.toAbsolutePath().normalize())
            .toString();
    String stem = place.toFile().getName().replaceFirst("(\\.case)?\\.[^.]*$", "");
    String text = StartingCase.of(kernel, source, build.flags(), stem);
    if (output == null) {
      spec.commandLine().getOut().print(text);
    } else {
      OutputFiles.write(output, text);
    }
  }
}
