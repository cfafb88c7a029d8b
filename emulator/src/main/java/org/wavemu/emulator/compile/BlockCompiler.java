package org.wavemu.emulator.compile;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.wavemu.emulator.access.RegularLanes;
import org.wavemu.emulator.interpret.Interpreter;
import org.wavemu.emulator.plan.Plan;
import org.wavemu.emulator.plan.Stage;
import org.wavemu.emulator.wave.Step;

/** Compiles a block: its segments to vector code, and then the method that runs them in order. */
public final class BlockCompiler {
  private static final int MOST_REMEMBERED = 4096;
  private static final int EMPTY_CALLS = 128;

  /** Segments by their bytes, so that a kernel which is loaded again is fast at once. */
  private static final LinkedHashMap<ByteBuffer, SegmentCode> REMEMBERED = new LinkedHashMap<>();

  private BlockCompiler() {}

  /** The compiled block at once, slow as it is until the JIT has compiled it in turn. */
  public static Step compile(Plan plan, Interpreter interpreter) {
    return BlockWriter.write(plan, interpreter, segmentsOf(plan), HostVectors.LANES > 0);
  }

  /** The compiled block, once its vector code is faster than the interpreter. */
  static Step compileAndWarm(Plan plan, Interpreter interpreter) {
    Map<Stage, SegmentCode> segments = segmentsOf(plan);
    var frame = new int[plan.frameSize()];
    Map<WarmUp, Stage> warmUps = new LinkedHashMap<>();
    segments.forEach((stage, code) ->
        warmUps.put(warmUp(code, interpreter.finisherOf((Stage.Segment) stage), frame), stage));
    WarmUp.failuresAmong(List.copyOf(warmUps.keySet()))
        .forEach(failure -> segments.remove(warmUps.get(failure)));
    boolean accesses =
        plan.stages().stream()
            .flatMap(stage ->
                stage instanceof Stage.Single
                    ? interpreter.stepsOf(stage).stream()
                    : Stream.empty())
            .anyMatch(step -> !step.withVectors().equals(step));
    return BlockWriter.write(plan, interpreter, segments, accesses && VectorAccess.WARM);
  }

  /** Warms the vector paths of loads and stores when a hot block first has one. */
  private static final class VectorAccess {
    static final boolean WARM = HostVectors.LANES > 0 && warm();

    private static boolean warm() {
      var rehearsal = new RegularLanes.Rehearsal();
      var warmUp =
          new WarmUp(
              rehearsal::takeEveryPath, () -> rehearsal.move(true), () -> rehearsal.move(false));
      return WarmUp.failuresAmong(List.of(warmUp)).isEmpty();
    }
  }

  private static WarmUp warmUp(SegmentCode code, Interpreter.Finisher interpreted, int[] frame) {
    Runnable candidate = () -> code.run(frame, 0, 0);
    Runnable exercise =
        () -> {
          Arrays.fill(frame, 0);
          candidate.run();
          code.run(frame, -1, -1);
          // Real calls are slow as yet, and the JIT waits for thousands.
          for (int i = 0; i < EMPTY_CALLS; i++) {
            code.run(null, 0, 0);
          }
        };
    return new WarmUp(exercise, candidate, () -> interpreted.finish(frame, 0));
  }

  private static Map<Stage, SegmentCode> segmentsOf(Plan plan) {
    Map<Stage, SegmentCode> segments = new HashMap<>();
    for (Stage stage : plan.stages()) {
      if (HostVectors.LANES > 0 && stage instanceof Stage.Segment segment) {
        segments.put(segment, load(SegmentWriter.write(plan, segment)));
      }
    }
    return segments;
  }

  private static synchronized SegmentCode load(byte[] bytes) {
    if (REMEMBERED.size() == MOST_REMEMBERED) {
      REMEMBERED.pollFirstEntry();
    }
    return REMEMBERED.computeIfAbsent(
        ByteBuffer.wrap(bytes),
        _ -> HiddenClasses.instantiate(bytes, SegmentCode.class, List.of()));
  }
}
