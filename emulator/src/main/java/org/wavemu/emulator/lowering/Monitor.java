package org.wavemu.emulator.lowering;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.access.Access;
import org.wavemu.emulator.lanes.Effect;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.wave.Group;
import org.wavemu.emulator.wave.Step;
import org.wavemu.kernels.abi.Grid;

/**
 * A check or a model that watches a kernel run. It adds its own steps, effects and values to each
 * block as that is lowered, so it runs in both tiers, and costs nothing when it is absent. One
 * monitor serves all host threads, and keeps its state in attachments of the waves and groups.
 */
public interface Monitor {
  default void launchBegins(Grid grid) {}

  /** Called once the group's waves have their initial registers. */
  default void groupBegins(Group group) {}

  default void groupEnds(Group group) {}

  default void launchEnds() {}

  /** A step to run each time before the block with these instructions, or null for none. */
  default @Nullable Step beforeBlock(List<Lowered> instructions) {
    return null;
  }

  /** Called while a block is lowered, before each instruction's meaning. */
  default void beforeInstruction(Lowering at) {}

  /** Called while a block is lowered, before the effect of each access, which may give results. */
  default void beforeAccess(Lowering at, Access access, List<Word> data, boolean returns) {}

  /** The effect of an access, with any work of this monitor's wrapped around it. */
  default Effect around(Lowering at, Access access, Effect effect) {
    return effect;
  }

  /** Called while a block is lowered, after the effect of each access and with its words. */
  default void accessed(Lowering at, Access access, List<Word> data, List<Word> results) {}

  /** Called while a block is lowered, for each value that decides where the wave goes next. */
  default void branches(Lowering at, Word decider) {}

  /** Called while a block is lowered, for each value that chooses a register. */
  default void indexes(Lowering at, Word index) {}

  /** Called when a block has been lowered, and its graph has its outputs. */
  default void afterBlock(Lowering at) {}
}
