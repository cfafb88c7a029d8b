package org.wavemu.emulator.dispatch;

import java.util.List;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.emulator.compile.Candidate;
import org.wavemu.emulator.compile.Compilation;
import org.wavemu.emulator.compile.Loop;
import org.wavemu.emulator.interpret.Interpreter;
import org.wavemu.emulator.lanes.Node;
import org.wavemu.emulator.lowering.Entry;
import org.wavemu.emulator.lowering.Lowered;
import org.wavemu.emulator.lowering.LoweredBlock;
import org.wavemu.emulator.plan.Plan;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/** A run of instructions, ready for any wave that reaches it in the state it was made for. */
public final class Block {
  /** More would not fit in one method. */
  private static final int MOST_STAGES_COMPILED = 1000;

  private final int pc;
  private final int mode;
  private final boolean dependsOnM0;
  private final int m0;
  private final int instructions;
  private final List<Lowered> listed;
  private final int frameSize;

  /** Replaced by the compiler's thread. Compiled code has no state, so it needs no fence. */
  private Step code;

  Block(Entry entry, LoweredBlock lowered, Plan plan, Tier tier) {
    this.pc = entry.pc();
    this.mode = entry.mode();
    this.dependsOnM0 = lowered.dependsOnM0();
    this.m0 = entry.m0();
    this.instructions = lowered.instructions().size();
    this.listed = lowered.instructions();
    this.frameSize = plan.frameSize();
    var interpreter = new Interpreter(plan);
    Loop loop = mayLoop(lowered) ? new Loop(pc, entry.allLanesActive(), instructions) : null;
    this.code =
        switch (plan.stages().size() > MOST_STAGES_COMPILED ? Tier.INTERPRETED : tier) {
          case ADAPTIVE -> new Candidate(plan, interpreter, loop, compiled -> code = compiled);
          case INTERPRETED -> interpreter;
          case COMPILED -> Compilation.now(plan, interpreter, loop);
        };
  }

  /** Whether the block can branch to its own start, and is then still the one that fits. */
  private boolean mayLoop(LoweredBlock lowered) {
    Node next = lowered.graph().outputs().get(Layout.PC);
    return next != null
        && next.inputs().stream().anyMatch(target -> target.is(pc))
        && !dependsOnM0
        && !lowered.graph().outputs().containsKey(Layout.MODE);
  }

  /** Whether this block was made for a wave with these registers, EXEC aside. */
  boolean fits(int[] frame) {
    return frame[Layout.PC] == pc
        && frame[Layout.MODE] == mode
        && (!dependsOnM0 || frame[ScalarRegisters.M0] == m0);
  }

  boolean dependsOnM0() {
    return dependsOnM0;
  }

  /** None if the first cannot be lowered; the block then raises that fault. */
  public List<Lowered> instructions() {
    return listed;
  }

  public void run(Wave wave) {
    wave.count(instructions);
    wave.reserve(frameSize);
    code.run(wave);
  }
}
