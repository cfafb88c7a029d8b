package org.wavemu.emulator.step;

import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.access.Access;
import org.wavemu.emulator.access.Addresses;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.lowering.Monitor;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/** Tells a listener of each store and atomic, once it has happened. */
public final class Writes implements Monitor {
  private volatile @Nullable BiConsumer<Wave, Addresses> listener;

  /** Has a listener told from now on, or none for null, and gives the one before. */
  public @Nullable BiConsumer<Wave, Addresses> listen(@Nullable BiConsumer<Wave, Addresses> next) {
    BiConsumer<Wave, Addresses> former = listener;
    listener = next;
    return former;
  }

  @Override
  public void accessed(Lowering at, Access access, List<Word> data, List<Word> results) {
    if (access.kind() != Access.Kind.LOAD) {
      at.graph()
          .perform(
              (inputs, _) -> new Tell(this, access.locate(inputs)), access.operands(List.of()));
    }
  }

  private record Tell(Writes writes, Addresses addresses) implements Step {
    @Override
    public void run(Wave wave) {
      BiConsumer<Wave, Addresses> listener = writes.listener;
      if (listener != null) {
        listener.accept(wave, addresses);
      }
    }
  }
}
