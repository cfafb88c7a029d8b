package org.wavemu.emulator.lanes;

import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/**
 * The one move across lanes. Its inputs are a row and the lane to read from it.
 *
 * @param perLane whether each lane names a source of its own; if not, the result is one word
 */
public record Shuffle(int lanes, boolean perLane) implements Effect {
  @Override
  public Step bind(int[] inputs, int[] results) {
    return new Move(inputs[0], inputs[1], results[0], perLane ? lanes : 1, lanes - 1);
  }

  private record Move(int values, int sources, int result, int count, int lastLane)
      implements Step {
    @Override
    public void run(Wave wave) {
      int[] frame = wave.frame();
      for (int lane = 0; lane < count; lane++) {
        frame[result + lane] = frame[values + (frame[sources + lane] & lastLane)];
      }
    }
  }
}
