package org.wavemu.emulator.check;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.target.Generation;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.check.sequence.Operation;
import org.wavemu.emulator.check.sequence.Trait;
import org.wavemu.emulator.check.waits.Counters;
import org.wavemu.emulator.check.waits.Queue;
import org.wavemu.emulator.wave.Code;

/**
 * One wait, {@code s_nop} or barrier, removed or weakened in place, so that no address moves.
 *
 * @param words the new dword at each address that changes
 */
record Mutant(Mutant.Kind kind, int pc, Map<Integer, Integer> words) {
  enum Kind {
    WAIT,
    ALU_WAIT,
    NOP,
    BARRIER
  }

  private static final int S_NOP = 0xbf800000;

  /** The mutants of the instruction at a pc, which are none for most instructions. */
  static List<Mutant> at(Code code, ByteBuffer image, int pc) {
    Instruction instruction = code.instructionAt(pc);
    int word = image.order(ByteOrder.LITTLE_ENDIAN).getInt(pc);
    return switch (instruction.name()) {
      case "s_nop" ->
          (word & 0x7f) != 0
              ? List.of(new Mutant(Kind.NOP, pc, Map.of(pc, word - 1)))
              : movedBehindNext(code, image, pc);
      case "v_nop" -> List.of(new Mutant(Kind.NOP, pc, Map.of(pc, S_NOP)));
      case "s_waitcnt_depctr" -> List.of(new Mutant(Kind.ALU_WAIT, pc, Map.of(pc, S_NOP)));
      case "s_barrier" -> List.of(new Mutant(Kind.BARRIER, pc, Map.of(pc, S_NOP)));
      case "s_barrier_signal" ->
          List.of(new Mutant(Kind.BARRIER, pc, Map.of(pc, S_NOP, barrierWait(code, pc), S_NOP)));
      default -> instruction.name().startsWith("s_wait") ? ofWait(code, pc, word) : List.of();
    };
  }

  /** A wait is removed, and each of its counts is raised by one. */
  private static List<Mutant> ofWait(Code code, int pc, int word) {
    var mutants = new ArrayList<>(List.of(new Mutant(Kind.WAIT, pc, Map.of(pc, S_NOP))));
    Instruction wait = code.instructionAt(pc);
    var counters = new Counters(code.target());
    for (Queue queue : Queue.values()) {
      int limit = counters.limit(wait, queue);
      boolean sharesLds = queue == Queue.SCALAR && wait.name().equals("s_waitcnt");
      if (limit != Counters.NO_WAIT && !sharesLds && (limit & 15) != 15) {
        int weaker = word + (1 << shift(code.target(), wait.name(), queue));
        mutants.add(new Mutant(Kind.WAIT, pc, Map.of(pc, weaker)));
      }
    }
    return mutants;
  }

  private static int shift(Target target, String wait, Queue queue) {
    if (!wait.equals("s_waitcnt")) {
      return wait.endsWith("cnt_dscnt") && queue != Queue.LDS ? 8 : 0;
    }
    boolean gfx11 = target.atLeast(Generation.GFX11);
    return switch (queue) {
      case VECTOR_LOAD -> gfx11 ? 10 : 0;
      case LDS -> gfx11 ? 4 : 8;
      default -> gfx11 ? 0 : 4;
    };
  }

  /** Nothing is shorter than {@code s_nop 0}, so it changes places with what it protects. */
  private static List<Mutant> movedBehindNext(Code code, ByteBuffer image, int pc) {
    Operation next = Paths.operationAt(code, pc + 4);
    if (next.is(Trait.PROGRAM_CONTROL) || next.is(Trait.JUMP) || next.is("s_getpc_b64")) {
      return List.of();
    }
    var words = new HashMap<>(Map.of(pc + next.instruction().size(), S_NOP));
    for (int offset = 0; offset < next.instruction().size(); offset += 4) {
      words.put(pc + offset, image.getInt(pc + 4 + offset));
    }
    return List.of(new Mutant(Kind.NOP, pc, words));
  }

  private static int barrierWait(Code code, int signal) {
    int pc = signal;
    while (!code.instructionAt(pc).name().equals("s_barrier_wait")) {
      pc += code.instructionAt(pc).size();
    }
    return pc;
  }

  boolean movesNext() {
    return kind == Kind.NOP && words.size() > 1;
  }

  /** A copy of bytes in which address 0 lies at {@code base}, with this change. */
  byte[] applyTo(byte[] bytes, int base) {
    ByteBuffer copy = ByteBuffer.wrap(bytes.clone()).order(ByteOrder.LITTLE_ENDIAN);
    words.forEach((address, word) -> copy.putInt(base + address, word));
    return copy.array();
  }
}
