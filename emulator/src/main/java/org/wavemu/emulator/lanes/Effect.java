package org.wavemu.emulator.lanes;

import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.wave.Step;

/** Work that is not a pure function of one lane: a memory access, a move across lanes, a check. */
@FunctionalInterface
public interface Effect {
  /**
   * The step that does the work, given where in the wave's frame its inputs and results are. A
   * value for each lane starts a row there. Scalar results lie side by side, and results never
   * overlap inputs. Make the step a record, so that compiled code sees its fields as constants.
   */
  Step bind(int[] inputs, int[] results);

  /**
   * The effect that turns the shadows of this one's inputs into those of its results, all of them
   * rows. If there is none, the results count as defined.
   */
  default @Nullable Effect onShadows() {
    return null;
  }
}
