package org.wavemu.emulator.run;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.access.Access;
import org.wavemu.emulator.access.Addresses;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.lowering.Monitor;
import org.wavemu.emulator.wave.Wave;

/** Remembers the last store or atomic that touched a range of addresses. */
final class StoreWatch implements Monitor {
  private volatile long start;
  private volatile int length;
  private volatile @Nullable Store last;

  /** An instruction that wrote, and which lane of which wave ran it. */
  record Store(String kernel, int waveSize, Fault.Site site) {}

  void watch(long address, int bytes) {
    start = address;
    length = bytes;
  }

  @Nullable Store last() {
    return last;
  }

  @Override
  public void accessed(Lowering at, Access access, List<Word> data, List<Word> results) {
    if (access.kind() != Access.Kind.LOAD && access.path() != Access.Path.LDS) {
      at.graph()
          .perform(
              (inputs, _) -> {
                Addresses addresses = access.locate(inputs);
                return wave -> look(wave, addresses);
              },
              access.operands(List.of()));
    }
  }

  private void look(Wave wave, Addresses addresses) {
    for (long lanes = addresses.lanes(wave); lanes != 0; lanes &= lanes - 1) {
      long address = addresses.of(wave, Long.numberOfTrailingZeros(lanes));
      if (address < start + length && start < address + addresses.bytes()) {
        int pc = addresses.pc();
        var site =
            new Fault.Site(
                wave.group().id(),
                wave.index(),
                Long.lowestOneBit(lanes),
                pc,
                wave.code().textAt(pc));
        last = new Store(wave.code().kernel(), wave.code().layout().lanes(), site);
      }
    }
  }
}
