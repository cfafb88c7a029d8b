package org.wavemu.emulator.access;

import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.wavemu.emulator.lanes.Effect;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/**
 * Makes 64-bit atomics, and the 64-bit loads and stores that count as atomics, indivisible between
 * host threads. Memory is an {@code int[]}, in which Java cannot swap two words at once.
 */
public final class PairLocks {
  private static final int LINE_BITS = 6;

  private PairLocks() {}

  /** The effect of an access, under locks if it needs them. */
  public static Effect guard(Access access, Effect effect) {
    boolean indivisible = access.coherent() || access.kind() == Access.Kind.ATOMIC;
    return indivisible && access.bytes() == 8 && access.path() != Access.Path.LDS
        ? (inputs, results) -> new Locked(access.locate(inputs), effect.bind(inputs, results))
        : effect;
  }

  /** Takes the locks of all lanes, in rising order so that no two threads wait for each other. */
  private record Locked(Addresses addresses, Step step) implements Step {
    private static final List<ReentrantLock> STRIPES =
        Stream.generate(ReentrantLock::new).limit(Long.SIZE).toList();

    @Override
    @SuppressWarnings("LockNotBeforeTry") // Several locks share one try.
    public void run(Wave wave) {
      long stripes = 0;
      for (long rest = addresses.lanes(wave); rest != 0; rest &= rest - 1) {
        stripes |= 1L << (addresses.of(wave, Long.numberOfTrailingZeros(rest)) >>> LINE_BITS);
      }
      for (long rest = stripes; rest != 0; rest &= rest - 1) {
        STRIPES.get(Long.numberOfTrailingZeros(rest)).lock();
      }
      try {
        step.run(wave);
      } finally {
        for (long rest = stripes; rest != 0; rest &= rest - 1) {
          STRIPES.get(Long.numberOfTrailingZeros(rest)).unlock();
        }
      }
    }
  }
}
