package org.wavemu.emulator.dispatch;

import java.util.Optional;
import org.wavemu.decoder.target.ComputeUnit;
import org.wavemu.decoder.target.RegisterFile;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.kernels.object.KernelDescriptor;
import org.wavemu.kernels.object.KernelMetadata;

/** Refuses a launch whose work-groups would not fit the target. */
final class LaunchLimits {
  private LaunchLimits() {}

  static Optional<Fault> check(Launch launch, long ldsBytes) {
    return excess(launch, ldsBytes)
        .map(message -> Fault.of(FaultKind.LAUNCH_LIMIT, launch.kernel().name(), message));
  }

  private static Optional<String> excess(Launch launch, long ldsBytes) {
    KernelDescriptor descriptor = launch.kernel().descriptor();
    Target target = descriptor.target();
    long items = launch.grid().local().volume();
    int compiledFor =
        launch
            .kernel()
            .metadata()
            .map(KernelMetadata::maxWorkGroupSize)
            .filter(size -> size > 0)
            .orElse(Integer.MAX_VALUE);
    RegisterFile file = RegisterFile.vector(target, descriptor.waveSize());
    String allows = target.name() + " allows";
    return over("a work-group has %d work-items", items, allows, target.maxWorkGroupSize())
        .or(() ->
            over(
                "a work-group has %d work-items",
                items, "the kernel was compiled for at most", compiledFor))
        .or(() -> over("a work-group needs %d bytes of LDS", ldsBytes, allows, target.ldsBytes()))
        .or(() ->
            over(
                "a work-item needs %d bytes of scratch",
                launch.scratchBytes(), allows, target.maxScratchBytes(descriptor.waveSize())))
        .or(() ->
            over(
                "a wave needs %d vector registers",
                descriptor.vectorRegisters(), allows, file.addressable()))
        .or(() -> crowded(descriptor, file, (int) items));
  }

  /** All of a group's waves are resident at once, so those on one SIMD must fit its registers. */
  private static Optional<String> crowded(
      KernelDescriptor descriptor, RegisterFile file, int items) {
    int simds = ComputeUnit.of(descriptor.target(), descriptor.wgpMode()).simds();
    int waves = Math.ceilDiv(Math.ceilDiv(items, descriptor.waveSize()), simds);
    int each = file.allocation(descriptor.vectorRegisters());
    String need =
        "a work-group of "
            + items
            + " puts "
            + waves
            + " waves of "
            + each
            + " vector registers on a SIMD, %d in all";
    return over(need, (long) waves * each, "it has", file.total());
  }

  private static Optional<String> over(String need, long amount, String limiter, long limit) {
    return amount <= limit
        ? Optional.empty()
        : Optional.of(need.replace("%d", Long.toString(amount)) + ", and " + limiter + " " + limit);
  }
}
