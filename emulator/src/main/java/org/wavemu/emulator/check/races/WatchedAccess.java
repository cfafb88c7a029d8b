package org.wavemu.emulator.check.races;

import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/**
 * A store or an atomic, with the check for races around it. A plain store is done under the locks
 * of its history, so that another thread that finds its stamp also finds its value.
 */
record WatchedAccess(Step access, AccessCheck check) implements Step {
  @Override
  public Step withVectors() {
    return new WatchedAccess(access.withVectors(), check);
  }

  @Override
  public void run(Wave wave) {
    GroupOrder group = RaceMonitor.orderOf(wave);
    try {
      check.before(wave, group);
      access.run(wave);
    } finally {
      group.unlock();
    }
    if (check.site().observes()) {
      check.after(wave, group);
    }
  }
}
