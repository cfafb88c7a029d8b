package org.wavemu.emulator.interpret;

import java.util.Arrays;
import org.wavemu.emulator.wave.Wave;

/** The steps between scalars and rows. */
final class LaneMoves {
  private LaneMoves() {}

  /** Copies a scalar to each lane of a row. */
  record Spread(int scalar, int row, int lanes) implements LaneStep {
    @Override
    public void run(Wave wave) {
      run(wave.frame(), 0);
    }

    @Override
    public void run(int[] frame, int first) {
      Arrays.fill(frame, row + first, row + lanes, frame[scalar]);
    }
  }

  /** Gives each lane its bit of a mask. */
  record Unpack(int low, int high, int row, int lanes) implements LaneStep {
    @Override
    public void run(Wave wave) {
      run(wave.frame(), 0);
    }

    @Override
    public void run(int[] frame, int first) {
      long mask = Integer.toUnsignedLong(frame[low]) | (long) frame[high] << 32;
      for (int lane = first; lane < lanes; lane++) {
        frame[row + lane] = (int) (mask >>> lane) & 1;
      }
    }
  }

  /** Gathers the lanes' bits into a mask, which keeps the bits of the lanes that are not run. */
  record Pack(int row, int result, int lanes) implements LaneStep {
    @Override
    public void run(Wave wave) {
      run(wave.frame(), 0);
    }

    @Override
    public void run(int[] frame, int first) {
      long mask = Integer.toUnsignedLong(frame[result]) | (long) frame[result + 1] << 32;
      mask &= (1L << first) - 1;
      for (int lane = first; lane < lanes; lane++) {
        mask |= (long) frame[row + lane] << lane;
      }
      frame[result] = (int) mask;
      frame[result + 1] = (int) (mask >> 32);
    }
  }
}
