package org.wavemu.emulator.run;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.Device;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultKind;

/**
 * Finds where a case's undefined values were born, by running it a second time with tracing on. A
 * sound kernel so pays nothing for that.
 */
final class Replay {
  /** Past this many wave-instructions, the wait for a second run is not worth its answer. */
  private static final long LONGEST = 200_000_000;

  private final LoadedCase original;
  private @Nullable List<Fault> traced;

  Replay(LoadedCase original) {
    this.original = original;
  }

  /** The fault with its origin, if it is about an undefined value and happens again. */
  Fault withOrigin(Fault fault) {
    Fault.Site site = fault.site();
    if (fault.kind() != FaultKind.UNINITIALIZED
        || site == null
        || original.waveInstructions() > LONGEST) {
      return fault;
    }
    if (traced == null) {
      traced = run();
    }
    return traced.stream()
        .filter(again ->
            again.site() != null
                && again.site().pc() == site.pc()
                && again.message().equals(fault.message()))
        .findFirst()
        .orElse(fault);
  }

  private List<Fault> run() {
    Options options = original.device().options();
    Options alike =
        Options.defaults().withThreads(options.threads()).withAllFaults(options.allFaults());
    var again = new LoadedCase(original.spec(), original.build(), Device.tracingOrigins(alike));
    var faults = new ArrayList<>(again.launchAll());
    original
        .spec()
        .buffers()
        .keySet()
        .forEach(name -> again.undefinedIn(name).ifPresent(faults::add));
    return faults;
  }
}
