package org.wavemu.emulator.run;

import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.access.Addresses;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.lowering.Monitor;
import org.wavemu.emulator.step.Writes;
import org.wavemu.emulator.wave.Wave;

/** Remembers the last store or atomic that touched a range of addresses. */
final class StoreWatch {
  private final Writes writes = new Writes();
  private volatile long start;
  private volatile int length;
  private volatile @Nullable Store last;

  /** An instruction that wrote, and which lane of which wave ran it. */
  record Store(String kernel, int waveSize, Fault.Site site) {}

  Monitor monitor() {
    return writes;
  }

  void watch(long address, int bytes) {
    start = address;
    length = bytes;
    writes.listen(this::look);
  }

  @Nullable Store last() {
    return last;
  }

  private void look(Wave wave, Addresses addresses) {
    long lanes = addresses.lanesTouching(wave, start, length);
    if (lanes != 0) {
      int pc = addresses.pc();
      var site =
          new Fault.Site(
              wave.group().id(),
              wave.index(),
              Long.highestOneBit(lanes),
              pc,
              wave.code().textAt(pc));
      last = new Store(wave.code().kernel(), wave.code().layout().lanes(), site);
    }
  }
}
