package org.wavemu.emulator.check.sequence;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.DependencyCounter;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.emulator.lowering.Lowered;
import org.wavemu.emulator.wave.Code;

/** An instruction as the rules see it: the classes it belongs to and the registers it uses. */
public final class Operation {
  private final int pc;
  private final Instruction instruction;
  private final long traits;
  private final List<Span> spans;

  public Operation(Code code, Lowered lowered) {
    long traits = Traits.of(code.target(), lowered.instruction());
    this.pc = lowered.pc();
    this.instruction = lowered.instruction();
    this.spans = Spans.of(code.target(), code.layout().lanes(), lowered, traits);
    if ((traits & Trait.LOAD.bit()) != 0 && overwritesSource(spans)) {
      traits |= Trait.OVERWRITES_SOURCE.bit();
    } else if (instruction.name().startsWith("s_cbranch")) {
      Instruction next = code.instructionAt(pc + instruction.size());
      traits |= next != null && next.name().equals("s_branch") ? Trait.TWO_WAY_BRANCH.bit() : 0;
    }
    this.traits = traits;
  }

  public int pc() {
    return pc;
  }

  public Instruction instruction() {
    return instruction;
  }

  public List<Span> spans() {
    return spans;
  }

  public boolean is(Trait trait) {
    return isAny(trait.bit());
  }

  /** Whether it has any trait of a {@link Trait#set}. */
  public boolean isAny(long set) {
    return (traits & set) != 0;
  }

  /** Whether this is the instruction with this name. */
  public boolean is(String name) {
    return instruction.name().equals(name);
  }

  /** Whether this waits until one of the ALU's dependency counters is zero. */
  public boolean drains(DependencyCounter counter) {
    return is("s_wait_idle")
        || (is("s_waitcnt_depctr") && counter.unpack(instruction.get(Modifier.SIMM16)) == 0);
  }

  /** Blocks that overlap each have an object for one instruction, and those are equal. */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Operation that && pc == that.pc && spans.equals(that.spans));
  }

  @Override
  public int hashCode() {
    return pc;
  }

  private static boolean overwritesSource(List<Span> spans) {
    for (Span result : spans) {
      for (Span source : spans) {
        boolean address = !source.use().writes() && source.use() != Use.DATA;
        if (result.use().writes() && address && result.overlaps(source)) {
          return true;
        }
      }
    }
    return false;
  }
}
