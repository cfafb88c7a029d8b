package org.wavemu.emulator.run;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.Device;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.Program;
import org.wavemu.emulator.dispatch.Launch;
import org.wavemu.emulator.dispatch.LaunchResult;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.timing.CycleModel;
import org.wavemu.emulator.timing.Estimate;
import org.wavemu.emulator.timing.TimingOptions;
import org.wavemu.kernels.abi.ArgumentValue;
import org.wavemu.kernels.cases.Case;
import org.wavemu.kernels.cases.CaseLaunch;
import org.wavemu.kernels.data.ElementType;
import org.wavemu.kernels.data.Elements;
import org.wavemu.kernels.object.Kernel;
import org.wavemu.memory.Allocation;

/**
 * A case with its program and buffers on a device of its own. Run it with {@link #launchAll}, or
 * take each {@link #launch} to the {@link #program} yourself; then {@link Judge} it.
 */
public final class LoadedCase {
  private final Case spec;
  private final Build build;
  private final Device device;
  private final Program program;
  private final StringBuilder printed = new StringBuilder();
  private final Replay replay = new Replay(this);
  private CaseBuffers buffers;
  private volatile int launched;
  private long waveInstructions;
  private long nanoseconds;
  private @Nullable CycleModel cycleModel;
  private @Nullable Estimate estimate;

  /** Where a buffer is: all of an allocation, or a variable within the program's. */
  public record Place(Allocation allocation, long offset, ElementType type, List<Long> shape) {
    public long address() {
      return allocation.address() + offset;
    }

    /** A view of the contents, whether or not they are defined. */
    public Elements elements() {
      return new Elements(
          type,
          shape,
          (from, into) ->
              System.arraycopy(
                  allocation.read(offset + from, into.length), 0, into, 0, into.length));
    }
  }

  public LoadedCase(Case spec, Build build, Options options) {
    this(spec, build, options, null);
  }

  /** A case whose launches are timed, if there are options for that or it bounds its cycles. */
  public LoadedCase(Case spec, Build build, Options options, @Nullable TimingOptions timing) {
    this(spec, build, modelOf(spec, build.object().target(), timing), options);
  }

  private LoadedCase(Case spec, Build build, @Nullable CycleModel model, Options options) {
    this(spec, build, deviceOf(spec, model == null ? options : model.watching(options)));
    this.cycleModel = model;
  }

  private static @Nullable CycleModel modelOf(
      Case spec, Target target, @Nullable TimingOptions timing) {
    return timing == null && spec.expect().mostCyclesOn(target).isEmpty()
        ? null
        : new CycleModel(Objects.requireNonNullElse(timing, TimingOptions.DEFAULT), target);
  }

  private static Device deviceOf(Case spec, Options options) {
    boolean reduced = spec.basicChecksOnly() && options.checks() == Options.Checks.ALL;
    return new Device(reduced ? options.withChecks(Options.Checks.BASIC) : options);
  }

  LoadedCase(Case spec, Build build, Device device) {
    this.spec = spec;
    this.build = build;
    this.device = device;
    this.program = device.load(build.object());
    buffers = new CaseBuffers(spec, device, program);
  }

  /** Starts again from fresh buffers and variables. The code that was compiled is kept. */
  public void reset() {
    buffers.free();
    printed.setLength(0);
    program.resetVariables();
    launched = 0;
    waveInstructions = 0;
    nanoseconds = 0;
    estimate = null;
    cycleModel().ifPresent(CycleModel::clear);
    buffers = new CaseBuffers(spec, device, program);
  }

  public Case spec() {
    return spec;
  }

  public Build build() {
    return build;
  }

  public Device device() {
    return device;
  }

  public Program program() {
    return program;
  }

  public Place place(String buffer) {
    return buffers.place(buffer);
  }

  /** One of the case's launches, with its arguments resolved. */
  public Launch launch(int index) {
    CaseLaunch launch = spec.launches().get(index);
    Kernel kernel = build.kernel(launch);
    List<ArgumentValue> arguments =
        new CaseArguments(buffers::address).resolve(kernel, launch.args());
    return new Launch(
        kernel, launch.grid(), arguments, launch.shared(), launch.stack(), spec.steps());
  }

  public List<Launch> launches() {
    return IntStream.range(0, spec.launches().size()).mapToObj(this::launch).toList();
  }

  /** Adds to what the kernels have printed, for a caller that runs the launches itself. */
  public void addPrinted(String text) {
    printed.append(text);
  }

  /** Runs the launches in order, up to the first that has faults, and returns those. */
  public List<Fault> launchAll() {
    for (int index = 0; index < spec.launches().size(); index++) {
      launched = index + 1;
      LaunchResult result = run(index);
      waveInstructions += result.waveInstructions();
      printed.append(result.printed());
      if (!result.faults().isEmpty()) {
        return result.faults();
      }
    }
    if (cycleModel != null) {
      long started = System.nanoTime();
      estimate = cycleModel.timing().estimate();
      nanoseconds += System.nanoTime() - started;
    }
    return List.of();
  }

  private LaunchResult run(int index) {
    try {
      Launch launch = launch(index);
      long started = System.nanoTime();
      LaunchResult result =
          cycleModel == null
              ? program.launch(launch)
              : cycleModel.launch(program, launch, spec.basicChecksOnly());
      nanoseconds += System.nanoTime() - started;
      return result;
    } catch (InputException e) {
      throw new InputException(spec.launches().get(index).place() + e.getMessage(), e);
    }
  }

  /**
   * A buffer's contents, to compare or to print.
   *
   * @throws FaultException if any of it is undefined
   */
  public Elements read(String buffer) {
    Optional<Fault> undefined = undefinedIn(buffer);
    if (undefined.isPresent()) {
      throw new FaultException(undefined.get());
    }
    return place(buffer).elements();
  }

  Optional<Fault> undefinedIn(String buffer) {
    Place place = place(buffer);
    return device
        .definedness()
        .check(
            place.allocation(),
            place.offset(),
            place.elements().byteSize(),
            at ->
                "element %d of %s".formatted((at - place.offset()) / place.type().bytes(), buffer),
            spec.launches().isEmpty() ? "" : build.kernel(spec.launches().getLast()).name());
  }

  public FaultReport report(Fault fault) {
    Kernel kernel = build.kernel(spec.launches().get(Math.max(0, launched - 1)));
    return FaultReport.of(replay.withOrigin(fault), build, kernel.waveSize());
  }

  /** What the kernels have printed. */
  public String printed() {
    return printed.toString();
  }

  /** What watches {@link #launchAll}, if the case is timed. */
  public Optional<CycleModel> cycleModel() {
    return Optional.ofNullable(cycleModel);
  }

  /** The time on the device, if the case is timed and its launches have ended without a fault. */
  public Optional<Estimate> estimate() {
    return Optional.ofNullable(estimate);
  }

  public long waveInstructions() {
    return waveInstructions;
  }

  /** The host's time in the launches. */
  public double seconds() {
    return nanoseconds * 1e-9;
  }

  /** How far the launches have come. Any thread may ask. */
  public String progress() {
    return "launch %d of %d, %d%% of its work-groups started"
        .formatted(launched, spec.launches().size(), (int) (100 * program.progress()));
  }
}
