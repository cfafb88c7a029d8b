package org.wavemu.emulator.check.hazards;

import static org.wavemu.decoder.instruction.DependencyCounter.SA_SDST;
import static org.wavemu.decoder.instruction.DependencyCounter.VA_SDST;
import static org.wavemu.decoder.instruction.DependencyCounter.VA_VDST;
import static org.wavemu.decoder.instruction.DependencyCounter.VM_VSRC;
import static org.wavemu.emulator.check.sequence.Trait.ACCVGPR_READ;
import static org.wavemu.emulator.check.sequence.Trait.ACCVGPR_WRITE;
import static org.wavemu.emulator.check.sequence.Trait.BRANCH;
import static org.wavemu.emulator.check.sequence.Trait.DGEMM_16X16;
import static org.wavemu.emulator.check.sequence.Trait.DGEMM_4X4;
import static org.wavemu.emulator.check.sequence.Trait.LDS;
import static org.wavemu.emulator.check.sequence.Trait.LDS_TRANSFER;
import static org.wavemu.emulator.check.sequence.Trait.PROGRAM_CONTROL;
import static org.wavemu.emulator.check.sequence.Trait.SALU;
import static org.wavemu.emulator.check.sequence.Trait.SMEM;
import static org.wavemu.emulator.check.sequence.Trait.TRANS;
import static org.wavemu.emulator.check.sequence.Trait.TWO_WAY_BRANCH;
import static org.wavemu.emulator.check.sequence.Trait.VALU;
import static org.wavemu.emulator.check.sequence.Trait.VMEM;
import static org.wavemu.emulator.check.sequence.Trait.V_NOP;
import static org.wavemu.emulator.check.sequence.Trait.WAIT;

import java.util.List;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.target.Generation;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.check.sequence.Operation;
import org.wavemu.emulator.check.waits.Counters;
import org.wavemu.emulator.check.waits.Queue;

/** How the distance between a rule's two instructions is measured, and what closes a hazard. */
enum Gap {
  /** Every instruction is one wait state, and {@code s_nop N} is N + 1. */
  WAIT_STATES,
  /** Wait states, but a VALU instruction or any wait is enough. */
  WAIT_STATES_UNTIL_VALU,
  /** Memory instructions of the same kind. Any other ends the clause. */
  CLAUSE,
  /** The hazard needs exactly one DGEMM in between. */
  ONE_DGEMM,
  /** The hazard needs exactly one accumulator move in between. */
  ONE_ACCVGPR_MOVE,
  VALU_INSTRUCTIONS,
  /** VALU instructions other than {@code v_nop}, which is dropped before it counts. */
  WORKING_VALU_INSTRUCTIONS,
  /** Six VALU instructions or two transcendental ones, or whatever drains the VALU. */
  TRANS_PIPELINE,
  /** Writes of scalar registers, or a wait for both ALUs' scalar results. */
  SCALAR_WRITES,
  UNTIL_VCC_IS_WRITTEN,
  /** A wait for scalar loads, and after it a write of VCC. */
  UNTIL_WAIT_THEN_VCC,
  /** A VALU instruction, a wait for the access, or one until it has read its registers. */
  UNTIL_SOURCES_ARE_READ,
  UNTIL_VM_VSRC,
  /** Scalar arithmetic, or a wait for scalar loads. */
  UNTIL_SALU,
  /** A VALU instruction with a scalar result, or a wait for the SALU. */
  UNTIL_SALU_IS_DRAINED,
  /** The hazard needs a branch in between, and no other access or wait for stores. */
  ACROSS_BRANCH,
  UNTIL_IDLE;

  /** Past every distance that a rule asks for. */
  static final int SAFE = 1000;

  /** {@link #TRANS_PIPELINE} counts VALU instructions in ones and transcendental ones in these. */
  private static final int PER_TRANS = 8;

  private static final int MOST_VALUS_AFTER_TRANS = 5;

  /** The distance from {@code first} once one more instruction has come in between. */
  int after(int distance, Operation first, Operation next, Counters counters, Target target) {
    return switch (this) {
      case WAIT_STATES -> distance + waitStates(next, target);
      case WAIT_STATES_UNTIL_VALU ->
          next.is(VALU) || next.is(WAIT) ? SAFE : distance + waitStates(next, target);
      case CLAUSE -> next.is(first.is(SMEM) ? SMEM : VMEM) ? distance + 1 : SAFE;
      case ONE_DGEMM -> next.is(DGEMM_4X4) || next.is(DGEMM_16X16) ? distance + 1 : SAFE;
      case ONE_ACCVGPR_MOVE ->
          next.is(ACCVGPR_READ) || next.is(ACCVGPR_WRITE) ? distance + 1 : SAFE;
      case VALU_INSTRUCTIONS -> distance + (issuesOnValu(next) ? 1 : 0);
      case WORKING_VALU_INSTRUCTIONS -> distance + (issuesOnValu(next) && !next.is(V_NOP) ? 1 : 0);
      case TRANS_PIPELINE -> afterTrans(distance, next);
      case SCALAR_WRITES ->
          next.drains(SA_SDST) && next.drains(VA_SDST)
              ? SAFE
              : distance + (writesScalar(next) ? 1 : 0);
      case UNTIL_VCC_IS_WRITTEN -> safeIf(writesWholeVcc(next));
      case UNTIL_WAIT_THEN_VCC ->
          distance == 0
              ? (awaits(next, Queue.SCALAR, counters) ? 1 : 0)
              : (writesWholeVcc(next) ? SAFE : 1);
      case UNTIL_SOURCES_ARE_READ ->
          safeIf(issuesOnValu(next) || next.drains(VM_VSRC) || finishes(first, next, counters));
      case UNTIL_VM_VSRC -> safeIf(next.drains(VM_VSRC));
      case UNTIL_SALU -> safeIf(isScalarArithmetic(next) || awaits(next, Queue.SCALAR, counters));
      case UNTIL_SALU_IS_DRAINED ->
          safeIf(next.drains(SA_SDST) || (next.is(VALU) && Part.SCALAR_RESULT.isIn(next)));
      case ACROSS_BRANCH ->
          next.is(VMEM) || next.is(LDS) || awaits(next, Queue.VECTOR_STORE, counters)
              ? SAFE
              : (next.is(BRANCH) ? 1 : distance);
      case UNTIL_IDLE -> safeIf(next.drains(VA_VDST) && next.drains(SA_SDST));
    };
  }

  /** The least distance at which there is a hazard. */
  int least() {
    return this == ONE_DGEMM || this == ONE_ACCVGPR_MOVE || this == ACROSS_BRANCH ? 1 : 0;
  }

  /** What would make up a missing distance. */
  String cure(int missing, Target target) {
    String wait = Hazards.aluWait(target);
    return switch (this) {
      case WAIT_STATES, WAIT_STATES_UNTIL_VALU -> nops(missing, target);
      case CLAUSE, ONE_DGEMM, ONE_ACCVGPR_MOVE -> nops(1, target);
      case VALU_INSTRUCTIONS -> missing == 1 ? "`v_nop`" : missing + " times `v_nop`";
      case WORKING_VALU_INSTRUCTIONS -> "`v_mov_b32 v0, v0`";
      case TRANS_PIPELINE -> "`" + wait + " depctr_va_vdst(0)`";
      case SCALAR_WRITES -> "`" + wait + " depctr_sa_sdst(0) depctr_va_sdst(0)`";
      case UNTIL_VCC_IS_WRITTEN -> "`s_mov_b64 vcc, vcc`";
      case UNTIL_WAIT_THEN_VCC -> "`s_waitcnt lgkmcnt(0)` and then `s_mov_b64 vcc, vcc`";
      case UNTIL_SOURCES_ARE_READ, UNTIL_VM_VSRC -> "`" + wait + " depctr_vm_vsrc(0)`";
      case UNTIL_SALU -> "`s_mov_b32 null, 0`";
      case UNTIL_SALU_IS_DRAINED -> "`" + wait + " depctr_sa_sdst(0)`";
      case ACROSS_BRANCH -> "`s_waitcnt_vscnt null, 0x0`";
      case UNTIL_IDLE -> "`" + wait + " 0`";
    };
  }

  /** Whether the VALU has written all its results once this instruction has started. */
  static boolean drainsValu(Operation next) {
    return next.is(VMEM) || next.is(LDS) || next.drains(VA_VDST);
  }

  private static int afterTrans(int distance, Operation next) {
    int grown = distance + (next.is(VALU) ? 1 : 0) + (next.is(TRANS) ? PER_TRANS : 0);
    boolean done = grown % PER_TRANS > MOST_VALUS_AFTER_TRANS || grown >= 2 * PER_TRANS;
    return done || drainsValu(next) ? SAFE : grown;
  }

  /** LLVM counts both branches of a pair on either way out. A taken one does last that long. */
  private static int waitStates(Operation next, Target target) {
    if (next.is(TWO_WAY_BRANCH)) {
      return 2;
    }
    return next.is(PROGRAM_CONTROL) && next.is("s_nop")
        ? (next.instruction().get(Modifier.SIMM16) & (longestNop(target) - 1)) + 1
        : 1;
  }

  private static int longestNop(Target target) {
    return target.before(Generation.GFX8) ? 8 : target.before(Generation.GFX12) ? 16 : 128;
  }

  private static String nops(int missing, Target target) {
    int longest = longestNop(target);
    return missing <= longest
        ? "`s_nop " + (missing - 1) + "`"
        : "`s_nop " + (longest - 1) + "` and " + nops(missing - longest, target);
  }

  /** LLVM counts a transfer to LDS as a VALU instruction. */
  private static boolean issuesOnValu(Operation next) {
    return next.is(VALU) || next.is(LDS_TRANSFER);
  }

  private static boolean isScalarArithmetic(Operation next) {
    return next.is(SALU) && !next.is(PROGRAM_CONTROL) && !next.is(WAIT) && !next.is("s_version");
  }

  private static boolean writesScalar(Operation next) {
    return isScalarArithmetic(next) || (next.is(VALU) && Part.SCALAR_RESULT.isIn(next));
  }

  private static boolean writesWholeVcc(Operation next) {
    return Part.VCC_RESULT.isIn(next) && !Part.HALF_VCC_RESULT.isIn(next);
  }

  private static boolean finishes(Operation access, Operation next, Counters counters) {
    List<Queue> queues = counters.queuesOf(access.instruction());
    boolean waitsForAll = next.is("s_waitcnt") && next.instruction().get(Modifier.SIMM16) == 0;
    return waitsForAll || (!queues.isEmpty() && awaits(next, queues.getFirst(), counters));
  }

  private static boolean awaits(Operation next, Queue queue, Counters counters) {
    return next.is(WAIT) && counters.limit(next.instruction(), queue) == 0;
  }

  private static int safeIf(boolean cured) {
    return cured ? SAFE : 0;
  }
}
