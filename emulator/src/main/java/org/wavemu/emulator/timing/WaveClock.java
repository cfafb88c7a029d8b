package org.wavemu.emulator.timing;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.lowering.Lowered;
import org.wavemu.emulator.lowering.Monitor;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.device.Parameter;
import org.wavemu.emulator.timing.issue.Op;
import org.wavemu.emulator.timing.issue.Simd;
import org.wavemu.emulator.timing.issue.Unit;
import org.wavemu.emulator.timing.issue.WaveTimes;
import org.wavemu.emulator.wave.Attachment;
import org.wavemu.emulator.wave.Code;
import org.wavemu.emulator.wave.Group;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/**
 * A running count of cycles for each wave, as if it had its SIMD to itself, every access hit the
 * nearest cache without conflict, and no barrier held it. It is cheap enough for a debugger: make
 * the device with {@code options.withMonitor(code -> new WaveClock(gpu, code))}.
 */
public final class WaveClock implements Monitor {
  private static final Attachment<Slot> SLOT = Attachment.of(Slot.class, Slot::new);

  private final Gpu gpu;
  private final Code code;

  private static final class Slot {
    @Nullable WaveTimes times;
  }

  public WaveClock(Gpu gpu, Code code) {
    this.gpu = gpu;
    this.code = code;
  }

  /** The cycle at which a wave could issue again, after the blocks that it has run. */
  public static long cycles(Wave wave) {
    WaveTimes times = wave.state(SLOT).times;
    return times == null ? 0 : times.now();
  }

  @Override
  public void groupBegins(Group group) {
    for (int i = 0; i < group.waveCount(); i++) {
      group.wave(i).state(SLOT).times = new WaveTimes(gpu, code.layout(), new Simd(gpu), 0);
    }
  }

  @Override
  public Step beforeBlock(List<Lowered> instructions) {
    List<Op> ops = Op.allOf(gpu, code, instructions);
    return wave -> {
      WaveTimes times = Objects.requireNonNull(wave.state(SLOT).times);
      for (Op op : ops) {
        times.await(op);
        long issued = times.issue(op, op.passes(wave.exec()));
        if (op.unit().isMemory()) {
          long done = issued + gpu.whole(latencyOf(op.unit()));
          times.lands(op, done, op.unit() == Unit.LDS ? done : issued);
        }
      }
    };
  }

  private static Parameter latencyOf(Unit unit) {
    return switch (unit) {
      case LDS -> Parameter.LDS_LATENCY;
      case SCALAR_MEMORY -> Parameter.SCALAR_LATENCY;
      default -> Parameter.VECTOR_LATENCY;
    };
  }
}
