package org.wavemu.cli.profile;

import java.util.List;
import org.wavemu.emulator.run.Build;
import org.wavemu.emulator.timing.Timing;
import org.wavemu.emulator.timing.profile.KernelProfile;

/**
 * One build's run, ready to be shown.
 *
 * @param title the build as the user named it
 */
public record Profile(String title, Timing timing, List<KernelProfile> kernels) {
  public static Profile of(String title, Timing timing, Build build) {
    return new Profile(
        title, timing, KernelProfile.allOf(timing, build.object(), build::sourceLine));
  }

  /** The whole time, and the part of it that is overhead. */
  String headline() {
    long overhead = timing.overheadCycles();
    return timing.estimate().text()
        + "; launch overhead is "
        + Figures.percent((double) overhead / timing.cycles())
        + " of that";
  }
}
