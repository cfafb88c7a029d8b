package org.wavemu.emulator;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.emulator.dispatch.Blocks;
import org.wavemu.emulator.lowering.Monitor;
import org.wavemu.emulator.wave.Code;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.memory.AddressSpace;
import org.wavemu.memory.Allocation;

/** An emulated GPU: memory, and the programs loaded into it. It runs one launch at a time. */
public final class Device {
  private final Options options;
  private final AddressSpace memory = new AddressSpace();

  public Device(Options options) {
    this.options = options;
  }

  public Options options() {
    return options;
  }

  public AddressSpace memory() {
    return memory;
  }

  /** A buffer of zeros. */
  public Allocation allocate(String name, long bytes) {
    return memory.allocate(name, bytes);
  }

  /** Loads a code object. Keep the program for later launches: it holds the compiled code. */
  public Program load(CodeObject object) {
    return new Program(this, object);
  }

  /** The blocks of some code, with the checks that the options ask for. */
  public Blocks blocksOf(Code code) {
    List<Monitor> monitors = new ArrayList<>();
    options.monitors().forEach(maker -> monitors.add(maker.apply(code)));
    return new Blocks(code, List.copyOf(monitors), options.tier());
  }
}
