package org.wavemu.emulator;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.check.races.RaceMonitor;
import org.wavemu.emulator.dispatch.Blocks;
import org.wavemu.emulator.dispatch.Dispatch;
import org.wavemu.emulator.dispatch.Launch;
import org.wavemu.emulator.dispatch.LaunchResult;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.wave.Code;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.Kernel;
import org.wavemu.kernels.object.KernelDescriptor;
import org.wavemu.memory.AddressSpace;
import org.wavemu.memory.Allocation;

/** A code object that is loaded on a device, with its variables. */
public final class Program {
  private final Device device;
  private final CodeObject object;
  private final Allocation image;
  private final byte[] loaded;
  private final Map<String, Blocks> blocksByKernel = new HashMap<>();
  private volatile @Nullable Dispatch running;

  Program(Device device, CodeObject object) {
    this.device = device;
    this.object = object;
    this.image = device.allocate("the program", object.imageSize());
    this.loaded = object.imageAt(image.address());
    resetVariables();
  }

  public AddressSpace memory() {
    return device.memory();
  }

  public CodeObject object() {
    return object;
  }

  /** The program in device memory. A symbol's address is an offset in it. */
  public Allocation image() {
    return image;
  }

  /** Gives the program's variables the values that they had when it was loaded. */
  public void resetVariables() {
    image.write(0, loaded);
  }

  /** Runs a kernel to its end, or to a fault. */
  public LaunchResult launch(Launch launch) {
    return launch(launch, device.options().threads());
  }

  /** The same on at most this many host threads. */
  public LaunchResult launch(Launch launch, int threads) {
    try (Dispatch dispatch = prepare(launch)) {
      running = dispatch;
      LaunchResult result = dispatch.run(threads, device.options().allFaults());
      return result.faults().isEmpty()
          ? new LaunchResult(
              result.waveInstructions(),
              dispatch.checkPrinted(device.definedness()).stream().toList(),
              result.printed())
          : result;
    } catch (FaultException e) {
      return new LaunchResult(0, List.of(e.fault()), "");
    } finally {
      running = null;
    }
  }

  /**
   * Sets a launch up without running it.
   *
   * @throws FaultException if it is over a limit of the target
   */
  public Dispatch prepare(Launch launch) {
    Blocks blocks =
        blocksByKernel.computeIfAbsent(launch.kernel().name(), _ -> blocksOf(launch.kernel()));
    return new Dispatch(blocks, device.memory(), launch, object.printfFormats());
  }

  /** How far the running launch has come, from 0 to 1. Any thread may ask. */
  public double progress() {
    Dispatch dispatch = running;
    return dispatch == null ? 0 : dispatch.progress();
  }

  private Blocks blocksOf(Kernel kernel) {
    KernelDescriptor descriptor = kernel.descriptor();
    boolean shadowed = device.options().checks() == Options.Checks.ALL;
    var layout =
        new Layout(
            descriptor.waveSize(),
            descriptor.sgprs(),
            descriptor.vgprs(),
            descriptor.agprs(),
            shadowed);
    var code = new Code(kernel.name(), object.target(), layout, loaded, image.address());
    return device.blocksOf(
        code, shadowed ? List.of(new RaceMonitor(code, object, kernel)) : List.of());
  }
}
