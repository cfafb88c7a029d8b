package org.wavemu.emulator.compile;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.interpret.Interpreter;
import org.wavemu.emulator.plan.Plan;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/** Interprets a block and counts its runs. Once it is hot, it is compiled in the background. */
public final class Candidate implements Step {
  private static final int HOT = 1500;

  private final Plan plan;
  private final Interpreter interpreter;
  private final @Nullable Loop loop;
  private final Consumer<Step> install;

  // Threads race on these, which at worst loses a count.
  private int runs;
  private boolean queued;

  /** A block whose compiled form goes to {@code install}, on another thread. */
  public Candidate(
      Plan plan, Interpreter interpreter, @Nullable Loop loop, Consumer<Step> install) {
    this.plan = plan;
    this.interpreter = interpreter;
    this.loop = loop;
    this.install = install;
  }

  @Override
  public void run(Wave wave) {
    if (++runs >= HOT && !queued) {
      queued = true;
      CompilerThread.enqueue(this);
    }
    interpreter.run(wave);
  }

  int runs() {
    return runs;
  }

  /** Starts the count again, for a block that is no longer being run. */
  void coolDown() {
    runs = 0;
    queued = false;
  }

  Compilation compile() {
    return new Compilation(plan, interpreter, loop);
  }

  void install(Step compiled) {
    install.accept(compiled);
  }
}
