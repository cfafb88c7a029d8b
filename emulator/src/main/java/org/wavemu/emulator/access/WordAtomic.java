package org.wavemu.emulator.access;

import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.Allocation;

/**
 * An {@link Atomic} on words, whose usual case is one tight loop. In compiled code the JIT folds
 * all that its fields decide, and inlines the update.
 *
 * @param second the place of the second operand; like {@code result}, it may be absent
 */
record WordAtomic(
    Addresses addresses, Update update, int first, int second, int result, Atomic general)
    implements Step {
  @Override
  public void run(Wave wave) {
    Allocation holder = addresses.holderOfAll(wave);
    if (holder == null) {
      general.run(wave);
      return;
    }
    int[] frame = wave.frame();
    int[] words = holder.words();
    int start = (int) (addresses.startIn(wave, holder) >> 2);
    int lowest = frame[addresses.survey() + Survey.LOWEST];
    long answer = addresses.lowest(wave);
    for (long lanes = addresses.lanes(wave); lanes != 0; lanes &= lanes - 1) {
      int lane = Long.numberOfTrailingZeros(lanes);
      int index = start + ((frame[addresses.offsets() + lane] - lowest) >> 2);
      int data = frame[first + lane];
      int other = second == Addresses.ABSENT ? 0 : frame[second + lane];
      int old;
      if (addresses.lds()) {
        // One host thread owns LDS.
        old = words[index];
        words[index] = (int) update.apply(old, data, other);
      } else {
        old = Atomic.updateWord(words, index, update, data, other);
      }
      if (result != Addresses.ABSENT) {
        frame[result + lane] = old;
        answer = 31 * answer + index + old;
      }
    }
    if (result != Addresses.ABSENT) {
      wave.polled(addresses.pc(), answer);
    }
  }
}
