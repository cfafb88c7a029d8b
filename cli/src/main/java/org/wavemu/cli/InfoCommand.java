package org.wavemu.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.compile.Language;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.CodeObjects;
import org.wavemu.kernels.object.Kernel;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "info",
    description = "Shows each kernel's arguments, registers, LDS, occupancy and what limits it.",
    footer = {"%nExample:", "  wavemu info examples/saxpy.cl --target gfx90a --local 64"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class InfoCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "A code object, bundle, host file or source file.")
  private Path file;

  @Option(names = "--kernel", paramLabel = "K", description = "Shows this kernel alone.")
  private @Nullable String kernel;

  @Option(
      names = "--local",
      split = ",",
      paramLabel = "X[,Y[,Z]]",
      hideParamSyntax = true,
      description = "The work-group size for occupancy. Default: the kernel's required or largest.")
  private List<Integer> local = new ArrayList<>();

  @Option(names = "--shared", paramLabel = "BYTES", description = "Dynamic LDS for occupancy.")
  private int dynamicLds;

  @Option(names = "--json", description = "Prints JSON.")
  private boolean json;

  @Mixin private BuildMixin build;

  @Override
  public void run() {
    if (dynamicLds < 0 || local.stream().anyMatch(size -> size < 1)) {
      throw new InputException("--local must be positive, and --shared not negative");
    }
    List<KernelInfo> kernels = new ArrayList<>();
    List<CodeObject> objects = objects();
    for (CodeObject object : objects) {
      for (Kernel each : kernel == null ? object.kernels() : List.of(object.kernel(kernel))) {
        kernels.add(new KernelInfo(object, each, local, dynamicLds));
      }
    }
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      Facts.print(kernels.stream().map(KernelInfo::facts).toList(), /* json= */ true, out);
    } else if (kernels.isEmpty()) {
      out.println("no kernels in this code for " + objects.getFirst().target());
    } else {
      kernels.forEach(each -> out.println(each.text()));
    }
  }

  /** With no target chosen, those of every target in the file. */
  private List<CodeObject> objects() {
    if (build.target() != null || Language.of(file).isPresent()) {
      return build.loadAll(file, build.target(), kernel);
    }
    List<Target> targets = CodeObjects.targetsIn(file);
    return targets.isEmpty()
        ? build.loadAll(file, null, kernel)
        : targets.stream().flatMap(target -> build.loadAll(file, target, kernel).stream()).toList();
  }
}
