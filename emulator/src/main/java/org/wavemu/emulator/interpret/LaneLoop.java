package org.wavemu.emulator.interpret;

import java.lang.invoke.MethodHandles;
import org.wavemu.emulator.lanes.LaneFunction;
import org.wavemu.emulator.lanes.Op;
import org.wavemu.emulator.lanes.Type;
import org.wavemu.emulator.wave.Wave;

/** Applies an operation to each lane. Only {@link LaneLoops}'s copies of this class ever run. */
final class LaneLoop implements LaneStep, LaneLoops.Factory {
  private static final LaneLoops.Order ORDER = LaneLoops.orderOf(MethodHandles.lookup());
  private static final LaneFunction FUNCTION = ORDER.op.function();
  private static final boolean WIDE_RESULT = ORDER.op.result() == Type.WIDE;
  private static final int A_WORDS = words(ORDER.op, 0);
  private static final int B_WORDS = words(ORDER.op, 1);
  private static final int C_WORDS = words(ORDER.op, 2);
  private static final int D_WORDS = words(ORDER.op, 3);

  static {
    ORDER.factory = new LaneLoop(0, new int[LaneFunction.MAX_INPUTS], 0);
  }

  private final int result;
  private final int a;
  private final int b;
  private final int c;
  private final int d;
  private final int count;

  private LaneLoop(int result, int[] inputs, int count) {
    this.result = result;
    this.a = inputs[0];
    this.b = inputs[1];
    this.c = inputs[2];
    this.d = inputs[3];
    this.count = count;
  }

  @Override
  public LaneStep step(int result, int[] inputs, int count) {
    return new LaneLoop(result, inputs, count);
  }

  @Override
  public void run(Wave wave) {
    if (count == 1) {
      apply(wave.frame(), 0);
    } else {
      run(wave.frame(), 0);
    }
  }

  @Override
  public void run(int[] frame, int first) {
    for (int lane = first; lane < count; lane++) {
      apply(frame, lane);
    }
  }

  private void apply(int[] frame, int lane) {
    long value =
        FUNCTION.apply(
            read(frame, a + lane, A_WORDS),
            B_WORDS == 0 ? 0 : read(frame, b + lane, B_WORDS),
            C_WORDS == 0 ? 0 : read(frame, c + lane, C_WORDS),
            D_WORDS == 0 ? 0 : read(frame, d + lane, D_WORDS));
    frame[result + lane] = (int) value;
    if (WIDE_RESULT) {
      frame[result + count + lane] = (int) (value >> 32);
    }
  }

  private long read(int[] frame, int place, int words) {
    return words == 1
        ? frame[place]
        : (frame[place] & 0xffffffffL) | (long) frame[place + count] << 32;
  }

  private static int words(Op op, int input) {
    return input < op.inputs().size() ? op.inputs().get(input).words() : 0;
  }
}
