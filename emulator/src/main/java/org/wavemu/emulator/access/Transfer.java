package org.wavemu.emulator.access;

import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.Allocation;

/** A load or a store. */
public interface Transfer extends Step {
  /** Does it on the allocation that {@link Addresses#holderOfAll} gave, or on that one's shadow. */
  void inBulk(Wave wave, Allocation memory);

  @Override
  default Transfer withVectors() {
    return this;
  }
}
