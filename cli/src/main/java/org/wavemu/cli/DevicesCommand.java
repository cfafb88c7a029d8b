package org.wavemu.cli;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.device.Gpus;
import org.wavemu.emulator.timing.device.Parameter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "devices",
    description = "Lists the GPUs that the cycle model knows, or prints one's description.",
    footer = {
      "%nA printed description can be edited, and given to --device.",
      "%nExamples:",
      "  wavemu devices",
      "  wavemu devices mi300a"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class DevicesCommand implements Runnable {
  private static final String ROW = "%-12s %-13s %4s %5s %10s  %s";

  @Spec private CommandSpec spec;

  @Parameters(arity = "0..1", paramLabel = "NAME|FILE", description = "The device to describe.")
  private @Nullable String device;

  @Override
  public void run() {
    if (device == null) {
      list();
    } else {
      describe(Gpus.find(device));
    }
  }

  private void list() {
    print(ROW.formatted("--device", "GPU", "CUs", "MHz", "DRAM GB/s", "default for"));
    for (String name : Gpus.names()) {
      Gpu gpu = Gpus.find(name);
      print(
          ROW.formatted(
              name,
              gpu.name(),
              gpu.whole(Parameter.COMPUTE_UNITS),
              gpu.whole(Parameter.CLOCK_MHZ),
              gpu.whole(Parameter.DRAM_GBS),
              String.join(" ", Gpus.defaultFor(name))));
    }
  }

  private void describe(Gpu gpu) {
    print("name " + gpu.name());
    for (Parameter parameter : Parameter.values()) {
      Gpu.Figure figure = gpu.figure(parameter);
      print(
          "%-16s %-7s %-16s # %s"
              .formatted(
                  parameter.key(),
                  BigDecimal.valueOf(figure.value()).stripTrailingZeros().toPlainString(),
                  figure.source(),
                  parameter.meaning()));
    }
  }

  private void print(String line) {
    spec.commandLine().getOut().println(Terminal.plain(line.stripTrailing()));
  }
}
