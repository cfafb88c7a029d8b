package org.wavemu.emulator.step;

import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.Device;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.dispatch.Blocks;
import org.wavemu.emulator.dispatch.InitialFrame;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.wave.Code;
import org.wavemu.emulator.wave.Group;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.kernels.abi.Grid;
import org.wavemu.memory.AddressSpace;

/** One wave on a device of its own, with bare instructions for a kernel and all the registers. */
public final class LoneWave {
  /** Round to nearest even, keep all denormals, DX10_CLAMP and IEEE: what clang asks for. */
  public static final int DEFAULT_MODE = 0x3f0;

  private static final int SCRATCH_BYTES = 256;

  private final Blocks blocks;
  private final Group group;
  private final InitialFrame initial;

  LoneWave(Target target, int lanes, Options options, byte[] instructions) {
    this(target, lanes, options, instructions, Math.min(target.ldsBytes(), 1 << 16));
  }

  public LoneWave(Target target, int lanes, Options options, byte[] instructions, int ldsBytes) {
    var device = new Device(options);
    int agprs = target.has(Feature.AGPRS) ? 256 : 0;
    int vgprs = target.has(Feature.VGPRS_1024) ? 1024 : 256;
    var layout =
        new Layout(
            lanes,
            ScalarRegisters.GENERAL_COUNT,
            vgprs,
            agprs,
            options.checks() == Options.Checks.ALL);
    long base = device.allocate("code", instructions.length).address();
    blocks = device.blocksOf(new Code("test", target, layout, instructions, base));
    initial = new InitialFrame(layout, DEFAULT_MODE, 0, layout.allLanes());
    initial.setPair(ScalarRegisters.FLAT_SCRATCH_LO, AddressSpace.SCRATCH_BASE);
    group =
        new Group(
            blocks.code(),
            device.memory(),
            new Group.Resources(1, ldsBytes, SCRATCH_BYTES),
            fault -> {
              throw new FaultException(fault);
            });
    group.begin(0, 0, 0, 1);
  }

  /** The registers that {@link #begin} gives the wave. */
  public InitialFrame initial() {
    return initial;
  }

  public void begin() {
    int lanes = blocks.code().layout().lanes();
    wave().begin(initial.words());
    blocks.monitors().forEach(monitor -> monitor.launchBegins(Grid.of(lanes, lanes)));
    blocks.monitors().forEach(monitor -> monitor.groupBegins(group));
  }

  public Wave wave() {
    return group.wave(0);
  }

  public Blocks blocks() {
    return blocks;
  }
}
