package org.wavemu.emulator.timing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.Program;
import org.wavemu.emulator.dispatch.Launch;
import org.wavemu.emulator.dispatch.LaunchResult;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.replay.Replay;
import org.wavemu.emulator.timing.replay.UnitReplay;
import org.wavemu.emulator.timing.trace.LaunchTrace;
import org.wavemu.emulator.timing.trace.Polls;
import org.wavemu.emulator.timing.trace.Recorder;
import org.wavemu.emulator.timing.trace.SharedCaches;
import org.wavemu.emulator.timing.trace.Traffic;

/**
 * Predicts the time of launches. Make the device with {@link #watching} options, pass each launch
 * through {@link #launch}, and then ask for the {@link #timing}.
 */
public final class CycleModel {
  private final Gpu gpu;
  private final boolean warm;
  private final Recorder recorder;
  private final Map<String, Boolean> pollsByKernel = new HashMap<>();

  public CycleModel(TimingOptions options, Target target) {
    this.gpu = options.gpuFor(target);
    this.warm = options.warm();
    this.recorder = new Recorder(gpu);
  }

  /** The same options, with this model's monitor. */
  public Options watching(Options options) {
    return options.withMonitor(recorder::monitor);
  }

  /**
   * Runs and records a launch. One whose groups can see each other's progress runs on one thread,
   * so that it takes the same path each time.
   *
   * @param racy whether the kernel is known to race with plain loads and stores
   */
  public LaunchResult launch(Program program, Launch launch, boolean racy) {
    boolean ordered =
        racy
            || pollsByKernel.computeIfAbsent(
                launch.kernel().name(), _ -> Polls.mayOccurIn(program.object(), launch.kernel()));
    return recorder.record(
        launch, () -> ordered ? program.launch(launch, 1) : program.launch(launch));
  }

  /** Forgets the launches so far. */
  public void clear() {
    recorder.clear();
  }

  /** The time of the launches so far. */
  public Timing timing() {
    return replay(gpu, false);
  }

  /** The same with each wave's waits, for a timeline. */
  public Timing profile() {
    return replay(gpu, true);
  }

  /**
   * The time on a GPU that differs from the recorded one only in its clock, its dispatcher, or the
   * speed and size of its memories.
   */
  public Timing timingOn(Gpu variant) {
    return replay(variant, false);
  }

  private Timing replay(Gpu on, boolean waits) {
    List<LaunchTrace> traces = recorder.launches();
    List<Traffic> traffic = SharedCaches.trafficOf(on, traces, warm);
    var launches = new ArrayList<LaunchTiming>();
    for (int i = 0; i < traces.size(); i++) {
      Replay replay = UnitReplay.of(on, traces.get(i), traffic.get(i), warm, waits);
      launches.add(LaunchTiming.of(traces.get(i), replay));
    }
    return new Timing(on, warm, List.copyOf(launches));
  }
}
