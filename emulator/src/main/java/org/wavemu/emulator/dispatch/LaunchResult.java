package org.wavemu.emulator.dispatch;

import java.util.List;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultException;

/**
 * How a launch ended.
 *
 * @param faults none if it ran to its end unharmed; more than one only if all were asked for
 * @param printed the text of its calls of {@code printf}, up to any fault
 */
public record LaunchResult(long waveInstructions, List<Fault> faults, String printed) {
  /** This result, if the launch had no fault. */
  public LaunchResult orThrow() {
    if (!faults.isEmpty()) {
      throw new FaultException(faults.getFirst());
    }
    return this;
  }
}
