package org.wavemu.emulator.step;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.Device;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.Program;
import org.wavemu.emulator.dispatch.Launch;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.fault.GroupId;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.kernels.abi.ArgumentValue;
import org.wavemu.kernels.abi.Grid;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.Kernel;
import org.wavemu.kernels.object.Symbol;

/**
 * A kernel to run on Java arrays. A fault is thrown as a {@link FaultException}.
 *
 * {@snippet :
 * machine.kernel(Path.of("saxpy.cl"), "saxpy").grid(1000, 64).arguments(2.5f, x, y, 1000).run();
 * }
 */
public final class KernelLaunch {
  private final CodeObject object;
  private final Kernel kernel;
  private final Options options;
  private final IdentityHashMap<Object, DeviceArray> arrays = new IdentityHashMap<>();
  private Grid grid;
  private List<Object> arguments = List.of();
  private int sharedBytes;
  private @Nullable Program program;
  private @Nullable Timeline paused;

  public KernelLaunch(CodeObject object, String kernel, Options options) {
    this.object = object;
    this.kernel = object.kernel(kernel);
    this.options = options;
    this.grid = Grid.of(this.kernel.waveSize(), this.kernel.waveSize());
  }

  /** The work-items in all and in a group. By default there is one wave. */
  public KernelLaunch grid(long global, long local) {
    return grid(Grid.of(global, local));
  }

  public KernelLaunch grid(Grid chosen) {
    grid = chosen;
    return this;
  }

  /**
   * Boxed numbers, arrays of primitive numbers, which become buffers, or {@link ArgumentValue}s.
   */
  public KernelLaunch arguments(Object... values) {
    arguments = List.of(values);
    return this;
  }

  /** Dynamic LDS, for HIP's {@code extern __shared__}. */
  public KernelLaunch sharedBytes(int bytes) {
    sharedBytes = bytes;
    return this;
  }

  /**
   * Runs the kernel, or what is left of it after a pause, copies the buffers back to the arrays,
   * and gives what it printed. It can be run again, and then keeps its compiled code.
   */
  public String run() {
    if (paused != null) {
      return finish(paused, Watcher.NONE);
    }
    if (program == null) {
      program = new Device(options).load(object);
    }
    try {
      return program.launch(launchOn(program)).orThrow().printed();
    } finally {
      release(program);
    }
  }

  /**
   * Runs the kernel on one thread, and tells a listener of each instruction of the chosen waves.
   */
  public String trace(Predicate<Wave> chosen, Consumer<Executed> listener) {
    return finish(timeline(), Watcher.tracing(chosen, listener));
  }

  /** Runs until a wave of the first row of groups is about to run. */
  public SteppedWave pause(int group, int wave) {
    return pause(new GroupId(group, 0, 0), wave);
  }

  /** Runs until a wave is about to run. As it is stepped, the others run when it must wait. */
  public SteppedWave pause(GroupId group, int index) {
    Timeline timeline = timeline();
    Predicate<Wave> chosen = wave -> wave.index() == index && wave.group().id().equals(group);
    runToTurnOf(timeline, chosen);
    Wave wave = timeline.current();
    if (wave == null) {
      finish(timeline, Watcher.NONE);
      throw new InputException(
          "wave " + index + " of group " + group + " has ended, or is not in the grid");
    }
    Map<String, Integer> labels =
        object.symbols().stream()
            .collect(toMap(Symbol::name, symbol -> (int) symbol.address(), (first, _) -> first));
    return new SteppedWave(
        wave,
        labels,
        -1,
        () -> {
          List<Executed> one = new ArrayList<>();
          runToTurnOf(timeline, chosen);
          timeline.step(Watcher.tracing(chosen, one::add));
          return one.getFirst();
        });
  }

  private static void runToTurnOf(Timeline timeline, Predicate<Wave> chosen) {
    timeline.runTo(
        Long.MAX_VALUE,
        new Watcher() {
          @Override
          public boolean follows(Wave wave) {
            return chosen.test(wave);
          }

          @Override
          public boolean stopsBefore(Wave wave) {
            return true;
          }
        });
  }

  private Timeline timeline() {
    if (paused == null) {
      var writes = new Writes();
      program = new Device(Machine.stepping(options, writes)).load(object);
      paused = new Timeline(program, List.of(launchOn(program)), writes);
    }
    return paused;
  }

  private String finish(Timeline timeline, Watcher watcher) {
    try (timeline) {
      timeline.runTo(Long.MAX_VALUE, watcher);
      return timeline.printed();
    } finally {
      release(Objects.requireNonNull(program));
      paused = null;
      program = null;
    }
  }

  private Launch launchOn(Program loaded) {
    List<ArgumentValue> values = new ArrayList<>();
    for (Object argument : arguments) {
      values.add(
          switch (argument) {
            case ArgumentValue value -> value;
            case Byte value -> ArgumentValue.scalar(value, Byte.BYTES);
            case Short value -> ArgumentValue.scalar(value, Short.BYTES);
            case Integer value -> ArgumentValue.of(value.intValue());
            case Long value -> ArgumentValue.scalar(value, Long.BYTES);
            case Float value -> ArgumentValue.of(value.floatValue());
            case Double value ->
                ArgumentValue.scalar(Double.doubleToRawLongBits(value), Double.BYTES);
            default -> {
              String name = "argument " + (values.size() + 1);
              yield ArgumentValue.pointer(
                  arrays
                      .computeIfAbsent(
                          argument, _ -> new DeviceArray(loaded.memory(), name, argument))
                      .address());
            }
          });
    }
    return new Launch(
        kernel, grid, values, sharedBytes, Launch.DEFAULT_STACK_BYTES, Launch.DEFAULT_STEP_LIMIT);
  }

  private void release(Program loaded) {
    for (DeviceArray array : arrays.values()) {
      array.copyBack();
      loaded.memory().free(array.allocation());
    }
    arrays.clear();
  }
}
