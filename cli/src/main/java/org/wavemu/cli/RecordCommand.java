package org.wavemu.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.run.LoadedCase;
import org.wavemu.kernels.cases.Case;
import org.wavemu.kernels.cases.Expectations.Contents;
import org.wavemu.kernels.data.ArrayFiles;
import org.wavemu.kernels.data.Elements;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "record",
    description = "Runs cases, and writes the files that their [expect] names from the results.",
    footer = {"%nExample:", "  wavemu record examples/transpose.case.toml -O0"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class RecordCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(arity = "1..*", paramLabel = "PATH", description = "Case files, or directories.")
  private List<Path> paths;

  @Mixin private BuildMixin build;
  @Mixin private RunMixin run;

  @Override
  public Integer call() {
    int status = 0;
    for (Path file : Case.find(paths)) {
      try {
        record(file);
      } catch (InputException e) {
        complain(file + ": nothing is recorded\n" + e.getMessage());
        status = Main.BAD_INPUT;
      } catch (FaultException _) {
        status = Math.max(status, Main.FAILURE);
      }
    }
    return status;
  }

  private void record(Path file) {
    Case given = Case.read(file);
    List<Contents> wanted =
        given.expect().buffers().stream().filter(contents -> contents.file() != null).toList();
    if (wanted.isEmpty() || given.expect().fault() != null) {
      complain(file + ": nothing is recorded, as it expects a fault or names no file");
      return;
    }
    var loaded = new LoadedCase(given, build.of(given), run.options());
    try (var _ = new Progress(spec.commandLine().getErr(), () -> List.of(loaded.progress()))) {
      List<Fault> faults = loaded.launchAll();
      if (!faults.isEmpty()) {
        throw new FaultException(faults.getFirst());
      }
      Map<Path, Elements> results = new LinkedHashMap<>();
      wanted.forEach(contents ->
          results.put(contents.file(), loaded.read(contents.buffer()).as(contents.type())));
      results.forEach((path, elements) -> {
        ArrayFiles.write(path, elements);
        spec.commandLine().getOut().println(Terminal.plain("wrote " + path));
      });
    } catch (FaultException e) {
      complain(file + ": nothing is recorded\n" + loaded.report(e.fault()).text());
      throw e;
    }
  }

  private void complain(String message) {
    spec.commandLine().getErr().println(Terminal.plain(message));
  }
}
