package org.wavemu.cli.profile;

import org.wavemu.emulator.timing.profile.Bottleneck;
import org.wavemu.emulator.timing.profile.KernelProfile;

/** A profile for the terminal. */
public final class TextReport {
  private TextReport() {}

  /** The report, with at most {@code most} lines and instructions for each kernel. */
  public static String of(Profile profile, int most) {
    var text = new StringBuilder();
    for (KernelProfile kernel : profile.kernels()) {
      var tables = new KernelTables(kernel);
      text.append(tables.heading()).append('\n').append(Bottleneck.of(kernel)).append("\n\n");
      text.append(tables.factTable().text()).append('\n');
      if (!kernel.lines().isEmpty()) {
        text.append(title("Source lines", most, kernel.lines().size()));
        text.append(tables.lineTable(tables.hottestLines(most)).text()).append('\n');
      }
      text.append(title("Instructions", most, kernel.instructions().size()));
      text.append(tables.instructionTable(tables.hottestInstructions(most)).text()).append('\n');
    }
    return text.append("In all: ").append(profile.headline()).append('\n').toString();
  }

  private static String title(String what, int most, int all) {
    return what
        + (most < all ? " (the " + most + " of " + all + " that take most time)" : "")
        + "\n";
  }
}
