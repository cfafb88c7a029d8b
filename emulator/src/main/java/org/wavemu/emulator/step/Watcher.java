package org.wavemu.emulator.step;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.wavemu.emulator.lowering.Lowered;
import org.wavemu.emulator.wave.Wave;

/** Looks on while a {@link Timeline} runs. What it does not ask to see runs at full speed. */
public interface Watcher {
  /** Sees nothing. */
  Watcher NONE = _ -> false;

  /** Tells a listener of every instruction that the chosen waves run. */
  static Watcher tracing(Predicate<Wave> chosen, Consumer<Executed> listener) {
    return new Watcher() {
      @Override
      public boolean follows(Wave wave) {
        return chosen.test(wave);
      }

      @Override
      public void after(Wave wave, Executed executed) {
        listener.accept(executed);
      }
    };
  }

  boolean follows(Wave wave);

  /** Whether a wave that is followed should run these instructions one by one, in sight. */
  default boolean looksAt(Wave wave, List<Lowered> block) {
    return true;
  }

  /** Whether the run should stop before the wave's next instruction. */
  default boolean stopsBefore(Wave wave) {
    return false;
  }

  default void after(Wave wave, Executed executed) {}

  /** Both watchers at once, each of which hears only of the waves that it follows. */
  default Watcher and(Watcher other) {
    List<Watcher> both = List.of(this, other);
    return new Watcher() {
      @Override
      public boolean follows(Wave wave) {
        return Watcher.this.follows(wave) || other.follows(wave);
      }

      @Override
      public boolean looksAt(Wave wave, List<Lowered> block) {
        return both.stream().anyMatch(one -> one.follows(wave) && one.looksAt(wave, block));
      }

      @Override
      public boolean stopsBefore(Wave wave) {
        return both.stream().anyMatch(one -> one.follows(wave) && one.stopsBefore(wave));
      }

      @Override
      public void after(Wave wave, Executed executed) {
        both.stream().filter(one -> one.follows(wave)).forEach(one -> one.after(wave, executed));
      }
    };
  }
}
