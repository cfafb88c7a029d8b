package org.wavemu.cli.profile;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.wavemu.emulator.timing.LaunchTiming;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.replay.Timeline;

/**
 * The replayed waves in the Trace Event format, which ui.perfetto.dev opens. A SIMD is a process,
 * each of its slots a thread, and a wave a slice with its waits inside.
 */
public final class PerfettoTrace {
  private static final int LAUNCHES = 1;
  private static final int FIRST_SIMD = 2;
  private static final int TRACKS_OF_A_SIMD = 1000;

  private final Gpu gpu;
  private final JsonArray events = new JsonArray();
  private final Set<Integer> named = new HashSet<>();
  private long launchStart;

  private PerfettoTrace(Gpu gpu) {
    this.gpu = gpu;
  }

  public static String of(Profile profile) {
    var trace = new PerfettoTrace(profile.timing().gpu());
    trace.name("process_name", LAUNCHES, 0, "Launches on " + trace.gpu.name());
    profile.timing().launches().forEach(trace::add);
    var file = new JsonObject();
    file.addProperty("displayTimeUnit", "ns");
    file.add("traceEvents", trace.events);
    return file + "\n";
  }

  private void add(LaunchTiming launch) {
    Map<Integer, String> texts = new HashMap<>();
    slice(launch.code().kernel(), LAUNCHES, 0, 0, launch.cycles());
    for (Timeline wave : launch.replay().waves()) {
      int process = FIRST_SIMD + wave.simd();
      if (named.add(thread(process, wave.slot()))) {
        name("process_name", process, wave.slot(), "SIMD " + wave.simd());
        name("thread_name", process, wave.slot(), "slot " + wave.slot());
      }
      String title = "group " + wave.group() + ", wave " + wave.wave();
      slice(title, process, wave.slot(), wave.start(), wave.end());
      for (Timeline.Wait wait : wave.stalls()) {
        JsonObject details =
            slice(wait.cause().label(), process, wave.slot(), wait.start(), wait.end());
        details.addProperty("address", "0x" + Integer.toHexString(wait.pc()));
        details.addProperty("instruction", texts.computeIfAbsent(wait.pc(), launch.code()::textAt));
      }
    }
    launchStart += Math.max(launch.cycles(), launch.replay().cycles());
  }

  private JsonObject slice(String name, int process, int slot, long start, long end) {
    JsonObject event = event(name, "X", process, slot);
    BigDecimal from = microseconds(start);
    event.addProperty("ts", from);
    event.addProperty("dur", microseconds(end).subtract(from));
    event.getAsJsonObject("args").addProperty("cycles", end - start);
    return event.getAsJsonObject("args");
  }

  /** Whole nanoseconds, as Perfetto keeps them, so that slices that touch never overlap. */
  private BigDecimal microseconds(long cycle) {
    return BigDecimal.valueOf(
        Math.round(1000 * gpu.microseconds((double) (launchStart + cycle))), 3);
  }

  private void name(String kind, int process, int slot, String name) {
    event(kind, "M", process, slot).getAsJsonObject("args").addProperty("name", name);
  }

  private JsonObject event(String name, String phase, int process, int slot) {
    var event = new JsonObject();
    event.addProperty("name", name);
    event.addProperty("ph", phase);
    event.addProperty("pid", process);
    event.addProperty("tid", thread(process, slot));
    event.add("args", new JsonObject());
    events.add(event);
    return event;
  }

  private static int thread(int process, int slot) {
    return process * TRACKS_OF_A_SIMD + slot;
  }
}
