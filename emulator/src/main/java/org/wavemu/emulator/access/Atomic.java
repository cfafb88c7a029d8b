package org.wavemu.emulator.access;

import java.util.Arrays;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.lanes.Effect;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.Allocation;
import org.wavemu.memory.Words;

/**
 * Updates a word or a pair of words for each lane, the lowest lane first.
 *
 * @param data the places of one operand or of two, each as wide as the access
 * @param results the places for the old value; none if it is not wanted
 */
@SuppressWarnings("ArrayRecordComponent") // Steps are records for the JIT, and never compared.
public record Atomic(Addresses addresses, Update update, int[] data, int[] results)
    implements Step {

  /** The effect of an atomic access. */
  public static Effect of(Access access, Update update) {
    return (inputs, results) -> {
      Addresses addresses = access.locate(inputs);
      int[] data = Arrays.copyOfRange(inputs, Access.OPERANDS, inputs.length);
      var general = new Atomic(addresses, update, data, results);
      return access.bytes() == 4
          ? new WordAtomic(
              addresses, update.rule(), data[0], placeAt(data, 1), placeAt(results, 0), general)
          : general;
    };
  }

  private static int placeAt(int[] places, int index) {
    return index < places.length ? places[index] : Addresses.ABSENT;
  }

  @Override
  public void run(Wave wave) {
    for (long lanes = addresses.lanes(wave); lanes != 0; lanes &= lanes - 1) {
      updateLane(wave, Long.numberOfTrailingZeros(lanes));
    }
    if (results.length > 0) {
      wave.polled(addresses.pc(), answer(wave));
    }
  }

  private void updateLane(Wave wave, int lane) {
    long address = addresses.of(wave, lane);
    Allocation holder = addresses.writable(wave, address);
    // The dwords of scratch lie apart, so there only they need to be aligned.
    int alignment = holder.stride() == 1 ? addresses.bytes() : 4;
    if ((address & (alignment - 1)) != 0) {
      throw misaligned(wave, lane, holder, address);
    }
    int index = (int) ((address - holder.address()) >> 2);
    long old =
        addresses.bytes() == 4
            ? updateWord(wave, lane, holder.words(), index)
            : updatePair(wave, lane, holder, index);
    for (int dword = 0; dword < results.length; dword++) {
      wave.frame()[results[dword] + lane] = (int) (old >> (32 * dword));
    }
  }

  private int updateWord(Wave wave, int lane, int[] words, int index) {
    int first = wave.frame()[data[0] + lane];
    int second = data.length > 1 ? wave.frame()[data[1] + lane] : 0;
    return updateWord(words, index, update, first, second);
  }

  /** Gives the old value. */
  static int updateWord(int[] words, int index, Update update, int first, int second) {
    int old;
    do {
      old = words[index];
    } while (!Words.compareAndSet(words, index, old, (int) update.apply(old, first, second)));
    return old;
  }

  /** {@link PairLocks} keeps other host threads away. */
  private long updatePair(Wave wave, int lane, Allocation holder, int index) {
    int[] words = holder.words();
    long first = wave.pair(data[0] + lane, data[1] + lane);
    long second = data.length > 2 ? wave.pair(data[2] + lane, data[3] + lane) : 0;
    long old = Integer.toUnsignedLong(words[index]) | (long) words[index + holder.stride()] << 32;
    long updated = update.apply(old, first, second);
    words[index] = (int) updated;
    words[index + holder.stride()] = (int) (updated >> 32);
    return old;
  }

  private long answer(Wave wave) {
    long answer = 0;
    for (long rest = addresses.lanes(wave); rest != 0; rest &= rest - 1) {
      int lane = Long.numberOfTrailingZeros(rest);
      answer = 31 * answer + addresses.of(wave, lane) + wave.frame()[results[0] + lane];
    }
    return answer;
  }

  private FaultException misaligned(Wave wave, int lane, Allocation holder, long address) {
    String message =
        "an atomic at offset %d of %s is not aligned to its %d bytes"
            .formatted(address - holder.address(), holder.name(), addresses.bytes());
    long lanes = addresses.count() > 1 ? 1L << lane : 0;
    return new FaultException(wave.fault(FaultKind.OUT_OF_BOUNDS, addresses.pc(), lanes, message));
  }
}
