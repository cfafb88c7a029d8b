package org.wavemu.emulator.step;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.Program;
import org.wavemu.emulator.dispatch.Block;
import org.wavemu.emulator.dispatch.Blocks;
import org.wavemu.emulator.dispatch.Dispatch;
import org.wavemu.emulator.dispatch.Launch;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.lowering.Lowered;
import org.wavemu.emulator.wave.Attachment;
import org.wavemu.emulator.wave.Wave;

/**
 * Launches as one repeatable sequence of instructions, run on the calling thread. Its time is the
 * number of instructions so far, and it can be run to any time exactly.
 */
public final class Timeline implements AutoCloseable {
  private static final Attachment<Pace> PACE = Attachment.of(Pace.class, Pace::new);

  private final Program program;
  private final List<Launch> launches;
  private final Writes writes;
  private final StringBuilder printed = new StringBuilder();
  private Consumer<Position> betweenGroups = _ -> {};
  private @Nullable Dispatch dispatch;
  private @Nullable Turns turns;
  private int launch;
  private long time;
  private List<Lowered> running = List.of();
  private volatile boolean paused;

  /** A time at which no group is resident, so that memory is all the state there is. */
  public record Position(long time, int launch, long nextGroup) {}

  private static final class Pace {
    /** The rest of a block that is being stepped. Running it whole would make a new block. */
    int stepsLeft;

    long lastRanAt;
  }

  /** A timeline for a program whose device has {@code writes} among its monitors. */
  public Timeline(Program program, List<Launch> launches, Writes writes) {
    this.program = program;
    this.launches = launches;
    this.writes = writes;
  }

  public long time() {
    return time;
  }

  /** The index of the running launch. */
  public int launch() {
    return launch;
  }

  /** What the launches that have ended printed. */
  public String printed() {
    return printed.toString();
  }

  /** The waves of the groups that have begun and not ended. */
  public List<Wave> waves() {
    return turns == null ? List.of() : turns.waves();
  }

  /** The time of a wave's last instruction, if it has run any. */
  public static long lastRanAt(Wave wave) {
    return wave.state(PACE).lastRanAt;
  }

  /** The instructions that are running, or have just run. */
  public List<Lowered> running() {
    return running;
  }

  /** The time of an instruction of the block that is running, or has just had a fault. */
  public long timeOf(int pc) {
    return time + Math.max(0, running.stream().map(Lowered::pc).toList().indexOf(pc));
  }

  /**
   * The wave that runs the next instruction, or null at the end.
   *
   * @throws FaultException if a launch is over a limit, or a group cannot go on
   */
  public @Nullable Wave current() {
    running = List.of();
    while (launch < launches.size()) {
      Turns now = turns != null ? turns : open(0);
      Wave wave = now.current();
      if (wave != null) {
        return wave;
      }
      if (now.hasMoreGroups()) {
        betweenGroups.accept(new Position(time, launch, now.nextGroup()));
        now.startGroup();
      } else {
        printed.append(Objects.requireNonNull(dispatch).printed());
        close();
        launch++;
      }
    }
    return null;
  }

  /**
   * Runs to a time, and tells whether it got there or to the end, rather than being stopped.
   *
   * @throws FaultException at a fault, which leaves the wave's registers in the middle of a block
   */
  public boolean runTo(long end, Watcher watcher) {
    paused = false;
    for (Wave wave = current(); wave != null && time < end; wave = current()) {
      if (paused
          || !advance(
              wave, Math.min(end - time, Objects.requireNonNull(turns).left(wave)), watcher)) {
        return false;
      }
    }
    return true;
  }

  /** Runs one instruction, and leaves its group resident even if that was its last. */
  void step(Watcher watcher) {
    advance(Objects.requireNonNull(current()), 1, watcher);
  }

  /** Stops {@link #runTo} after the running block. Any thread may call it. */
  public void pause() {
    paused = true;
  }

  private boolean advance(Wave wave, long room, Watcher watcher) {
    Blocks blocks = Objects.requireNonNull(dispatch).blocks();
    Pace pace = wave.state(PACE);
    boolean followed = watcher.follows(wave);
    if (wave.executed() == 0) {
      pace.stepsLeft = 0;
    }
    if (pace.stepsLeft == 0) {
      Block block = blocks.next(wave);
      int length = block.instructions().size();
      if (length <= room && !(followed && watcher.looksAt(wave, block.instructions()))) {
        running = block.instructions();
        block.run(wave);
        time += length;
        pace.lastRanAt = time - 1;
        return true;
      }
      pace.stepsLeft = Math.max(1, length);
    }
    if (followed && watcher.stopsBefore(wave)) {
      return false;
    }
    Block single = blocks.singleSteps().next(wave);
    running = single.instructions();
    Executed executed = followed ? Stepper.step(wave, single, writes) : null;
    if (executed == null) {
      single.run(wave);
    }
    pace.stepsLeft--;
    pace.lastRanAt = time++;
    if (executed != null) {
      watcher.after(wave, executed);
    }
    return true;
  }

  /** Has a listener told before each group that starts while no other is resident. */
  public void betweenGroups(Consumer<Position> listener) {
    betweenGroups = listener;
  }

  /** Goes to a position. The caller then gives memory the contents that it had there. */
  public void moveTo(Position position) {
    close();
    launch = position.launch();
    time = position.time();
    open(position.nextGroup());
  }

  private Turns open(long firstGroup) {
    dispatch = program.prepare(launches.get(launch));
    turns = new Turns(dispatch, firstGroup);
    return turns;
  }

  @Override
  public void close() {
    if (dispatch != null) {
      dispatch.close();
    }
    dispatch = null;
    turns = null;
  }
}
