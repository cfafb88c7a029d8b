package org.wavemu.emulator.compile;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.access.Rehearsal;
import org.wavemu.emulator.interpret.Interpreter;
import org.wavemu.emulator.plan.Plan;
import org.wavemu.emulator.plan.Stage;
import org.wavemu.emulator.wave.Step;

/** Compiles a block: its segments to vector code, and then the method that runs them in order. */
public final class Compilation {
  private static final int MOST_REMEMBERED = 4096;
  private static final int EMPTY_CALLS = 128;

  /** Segments by their bytes, so that a kernel which is loaded again is fast at once. */
  private static final LinkedHashMap<ByteBuffer, Segment> REMEMBERED = new LinkedHashMap<>();

  private final Plan plan;
  private final Interpreter interpreter;
  private final @Nullable Loop loop;
  private final Map<Stage, Segment> segments = new LinkedHashMap<>();
  private final boolean accessesMemory;

  private record Segment(SegmentCode code, WarmUp warmUp) {}

  /** The vector paths of loads and stores. */
  private static final class Accesses {
    static final WarmUp WARM_UP = new WarmUp(new Rehearsal());
  }

  Compilation(Plan plan, Interpreter interpreter, @Nullable Loop loop) {
    this.plan = plan;
    this.interpreter = interpreter;
    this.loop = loop;
    boolean accesses = false;
    for (Stage stage : HostVectors.LANES > 0 ? plan.stages() : List.<Stage>of()) {
      if (stage instanceof Stage.Segment segment) {
        segments.put(segment, load(SegmentWriter.write(plan, segment), plan.frameSize()));
      } else {
        accesses |=
            interpreter.stepsOf(stage).stream().anyMatch(step -> !step.withVectors().equals(step));
      }
    }
    this.accessesMemory = accesses;
  }

  /** The compiled block at once, slow as it is until the JIT has compiled it in turn. */
  public static Step now(Plan plan, Interpreter interpreter, @Nullable Loop loop) {
    return new Compilation(plan, interpreter, loop).block(_ -> true);
  }

  /** Exercises the accesses that most kernels need, and tells whether that is over. */
  static boolean rehearse() {
    return HostVectors.LANES == 0 || Accesses.WARM_UP.poll();
  }

  /** Exercises the vector code some more, and tells whether it is as warm as it will get. */
  boolean poll() {
    boolean settled = !accessesMemory || Accesses.WARM_UP.isSettled();
    for (Segment segment : segments.values()) {
      settled &= segment.warmUp().poll();
    }
    return settled;
  }

  /** The compiled block, which leaves to the interpreter what is not {@code usable}. */
  Step block(Predicate<WarmUp> usable) {
    Map<Stage, SegmentCode> compiled = new HashMap<>();
    segments.forEach((stage, segment) -> {
      if (usable.test(segment.warmUp())) {
        compiled.put(stage, segment.code());
      }
    });
    return BlockWriter.write(
        plan, interpreter, loop, compiled, accessesMemory && usable.test(Accesses.WARM_UP));
  }

  private static synchronized Segment load(byte[] bytes, int frameSize) {
    if (REMEMBERED.size() == MOST_REMEMBERED) {
      REMEMBERED.pollFirstEntry();
    }
    return REMEMBERED.computeIfAbsent(
        ByteBuffer.wrap(bytes),
        _ -> {
          SegmentCode code = HiddenClasses.instantiate(bytes, SegmentCode.class, List.of());
          var frame = new int[frameSize];
          return new Segment(code, new WarmUp(() -> exercise(code, frame)));
        });
  }

  private static void exercise(SegmentCode code, int[] frame) {
    code.run(frame, 0, 0);
    code.run(frame, -1, -1);
    // Real calls are slow as yet, and the JIT waits for thousands.
    for (int i = 0; i < EMPTY_CALLS; i++) {
      code.run(null, 0, 0);
    }
  }
}
