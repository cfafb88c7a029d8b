package org.wavemu.emulator.dispatch;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.emulator.wave.Layout;

/** The registers of a wave that has not run yet: poison, and undefined, until they are set. */
public final class InitialFrame {
  private final Layout layout;
  private final int[] frame;

  public InitialFrame(Layout layout, int mode, int pc, long exec) {
    this.layout = layout;
    this.frame = new int[layout.temporaries()];
    Arrays.fill(frame, 0, layout.registersEnd(), Layout.POISON);
    Arrays.fill(frame, layout.registersEnd(), frame.length, -1);
    frame[Layout.SCC] = 0;
    if (layout.shadowed()) {
      frame[layout.shadow(Layout.SCC)] = 1;
    }
    set(Layout.MODE, mode);
    set(Layout.ORDER_STATE, 0);
    set(Layout.PC, pc);
    set(ScalarRegisters.NULL, 0);
    setPair(ScalarRegisters.EXEC_LO, exec);
    setRow(Layout.LANE_IDS, layout.lanes(), lane -> lane);
  }

  public void set(int place, int value) {
    frame[place] = value;
    if (layout.shadowed()) {
      frame[layout.shadow(place)] = 0;
    }
  }

  public void setPair(int place, long value) {
    set(place, (int) value);
    set(place + 1, (int) (value >> 32));
  }

  /** Sets the first lanes of a row. */
  public void setRow(int place, int lanes, IntUnaryOperator valueOfLane) {
    for (int lane = 0; lane < lanes; lane++) {
      set(place + lane, valueOfLane.applyAsInt(lane));
    }
  }

  public int[] words() {
    return frame;
  }
}
