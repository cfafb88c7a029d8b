package org.wavemu.emulator.compile;

import org.jspecify.annotations.Nullable;

/** A segment as a loop over host vectors. */
interface SegmentCode {
  /**
   * Runs the segment, and gives the first lane that it has not done. It stops early, for the
   * interpreter to finish, if an active lane meets a NaN or a rare case.
   *
   * @param frame null only to count a call toward the JIT's threshold
   * @param suspects lanes to stop at in any case, so that the JIT sees that way out being taken
   */
  int run(int @Nullable [] frame, long active, long suspects);
}
