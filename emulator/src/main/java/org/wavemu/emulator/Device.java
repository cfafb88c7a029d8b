package org.wavemu.emulator;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.emulator.check.OrderChecks;
import org.wavemu.emulator.check.definedness.Definedness;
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

  private final Definedness definedness;

  public Device(Options options) {
    this(options, new Definedness(false));
  }

  private Device(Options options, Definedness definedness) {
    this.options = options;
    this.definedness = definedness;
  }

  /** A slower device, whose {@code uninitialized} faults also name where the value was born. */
  public static Device tracingOrigins(Options options) {
    return new Device(options, new Definedness(true));
  }

  /** Tells whether memory that is about to be compared or printed is defined. */
  public Definedness definedness() {
    return definedness;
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
    return blocksOf(code, List.of());
  }

  /** The same, with monitors that need to know more of a kernel than its code. */
  Blocks blocksOf(Code code, List<Monitor> ofKernel) {
    List<Monitor> monitors = new ArrayList<>(ofKernel);
    if (options.checks() != Options.Checks.NONE) {
      monitors.addAll(OrderChecks.monitors(code));
    }
    if (code.layout().shadowed()) {
      monitors.add(definedness.monitor());
    }
    options.monitors().forEach(maker -> monitors.add(maker.apply(code)));
    return new Blocks(code, List.copyOf(monitors), options.tier());
  }
}
