package org.wavemu.emulator.timing.replay;

import java.util.List;
import org.wavemu.emulator.timing.issue.Stall;

/**
 * One wave's life on its SIMD.
 *
 * @param group its group's place among those replayed
 * @param slot its place on the SIMD, which no other wave has meanwhile
 * @param stalls the longer waits, as far as there was room to keep them
 */
public record Timeline(
    int group, int wave, int simd, int slot, long start, long end, List<Wait> stalls) {
  /** A wait before the instruction at {@code pc}. */
  public record Wait(long start, long end, Stall cause, int pc) {}
}
