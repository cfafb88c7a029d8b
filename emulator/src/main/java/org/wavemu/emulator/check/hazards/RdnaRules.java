package org.wavemu.emulator.check.hazards;

import static org.wavemu.decoder.target.Feature.GFX10_3_INSTS;
import static org.wavemu.decoder.target.Feature.GFX11_5_INSTS;
import static org.wavemu.decoder.target.Generation.GFX11;
import static org.wavemu.decoder.target.Generation.GFX12;
import static org.wavemu.decoder.target.Generation.GFX12_5;
import static org.wavemu.emulator.check.hazards.Gap.ACROSS_BRANCH;
import static org.wavemu.emulator.check.hazards.Gap.SCALAR_WRITES;
import static org.wavemu.emulator.check.hazards.Gap.TRANS_PIPELINE;
import static org.wavemu.emulator.check.hazards.Gap.UNTIL_IDLE;
import static org.wavemu.emulator.check.hazards.Gap.UNTIL_SALU;
import static org.wavemu.emulator.check.hazards.Gap.UNTIL_SALU_IS_DRAINED;
import static org.wavemu.emulator.check.hazards.Gap.UNTIL_SOURCES_ARE_READ;
import static org.wavemu.emulator.check.hazards.Gap.UNTIL_VM_VSRC;
import static org.wavemu.emulator.check.hazards.Gap.VALU_INSTRUCTIONS;
import static org.wavemu.emulator.check.hazards.Gap.WAIT_STATES_UNTIL_VALU;
import static org.wavemu.emulator.check.hazards.Gap.WORKING_VALU_INSTRUCTIONS;
import static org.wavemu.emulator.check.hazards.Part.EXEC_RESULT;
import static org.wavemu.emulator.check.hazards.Part.EXEC_SOURCE;
import static org.wavemu.emulator.check.hazards.Part.IMPLIED_EXEC_RESULT;
import static org.wavemu.emulator.check.hazards.Part.NAMED_RESULTS;
import static org.wavemu.emulator.check.hazards.Part.OPERANDS;
import static org.wavemu.emulator.check.hazards.Part.RESULTS;
import static org.wavemu.emulator.check.hazards.Part.SCRATCH_BASE_RESULT;
import static org.wavemu.emulator.check.hazards.Part.SOURCES;
import static org.wavemu.emulator.check.hazards.Part.SOURCES_AND_EXEC;
import static org.wavemu.emulator.check.hazards.Part.STATUS_HWREG;
import static org.wavemu.emulator.check.hazards.Part.STATUS_OR_FLAGS_HWREG;
import static org.wavemu.emulator.check.hazards.Part.UNSCALED_FACTORS;
import static org.wavemu.emulator.check.hazards.Part.VECTOR_RESULT;
import static org.wavemu.emulator.check.hazards.Part.VGPR_RESULT;
import static org.wavemu.emulator.check.hazards.Rule.any;
import static org.wavemu.emulator.check.sequence.Trait.ASYNC_BARRIER_ARRIVE;
import static org.wavemu.emulator.check.sequence.Trait.DUAL;
import static org.wavemu.emulator.check.sequence.Trait.FLAT;
import static org.wavemu.emulator.check.sequence.Trait.FLOAT_ATOMIC;
import static org.wavemu.emulator.check.sequence.Trait.GET_REGISTER;
import static org.wavemu.emulator.check.sequence.Trait.LDS;
import static org.wavemu.emulator.check.sequence.Trait.LDS_TRANSFER;
import static org.wavemu.emulator.check.sequence.Trait.PERMLANE;
import static org.wavemu.emulator.check.sequence.Trait.SALU;
import static org.wavemu.emulator.check.sequence.Trait.SET_DENORM_MODE;
import static org.wavemu.emulator.check.sequence.Trait.SET_STATE;
import static org.wavemu.emulator.check.sequence.Trait.SMEM;
import static org.wavemu.emulator.check.sequence.Trait.SPARSE;
import static org.wavemu.emulator.check.sequence.Trait.TRANS;
import static org.wavemu.emulator.check.sequence.Trait.VALU;
import static org.wavemu.emulator.check.sequence.Trait.VMEM;
import static org.wavemu.emulator.check.sequence.Trait.WIDE_WMMA;
import static org.wavemu.emulator.check.sequence.Trait.WMMA;

import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.check.hazards.Rule.Side;

/** The hazards between two instructions from gfx10 on. */
final class RdnaRules {
  private static final Side ACCESS = any(VMEM, LDS);

  private RdnaRules() {}

  static void addTo(RuleTable table, Target target) {
    boolean rdna1 = !target.has(GFX10_3_INSTS);
    if (rdna1) {
      addRdna1(table, target);
    }
    if (target.before(GFX11)) {
      table.from("LLVM's checkFPAtomicToDenormModeHazard");
      table.add(any(FLOAT_ATOMIC), any(SET_DENORM_MODE), WAIT_STATES_UNTIL_VALU, 3);
    }
    if (rdna1 || target.atLeast(GFX11)) {
      table.from("LLVM's fixVcmpxPermlaneHazards");
      table.add(any(VALU).with(IMPLIED_EXEC_RESULT), any(PERMLANE), WORKING_VALU_INSTRUCTIONS, 1);
    }
    if (target.atLeast(GFX11) && !target.has(GFX11_5_INSTS)) {
      table.from("LLVM's fixVALUTransUseHazard");
      table.addUntil(any(TRANS).with(VGPR_RESULT), any(VALU).with(OPERANDS), TRANS_PIPELINE);
    }
    if (target.generation() == GFX12_5) {
      addCdna5(table);
    }
    if (target.atLeast(GFX11)) {
      table.from("RDNA 4 manual, 7.12.1");
      table.add(any(WMMA).with(RESULTS), any(WMMA).with(UNSCALED_FACTORS), VALU_INSTRUCTIONS, 1);
    }
    if (target.atLeast(GFX12)) {
      table.from("RDNA 4 manual, 5.7.2");
      table.add(any(SET_STATE), any(GET_REGISTER).with(STATUS_HWREG), 1);
    }
  }

  private static void addRdna1(RuleTable table, Target target) {
    table.from("LLVM's fixVMEMtoScalarWriteHazards");
    table.addUntil(
        ACCESS.with(SOURCES_AND_EXEC), any(SALU, SMEM).with(NAMED_RESULTS), UNTIL_SOURCES_ARE_READ);
    table.from("LLVM's fixSMEMtoVectorWriteHazards");
    table.addUntil(any(SMEM).with(SOURCES), any(VALU).with(RESULTS), UNTIL_SALU);
    table.from("LLVM's fixVcmpxExecWARHazard");
    table.addUntil(any(SALU).with(EXEC_SOURCE), any(VALU).with(EXEC_RESULT), UNTIL_SALU_IS_DRAINED);
    table.from("LLVM's fixLdsBranchVmemWARHazard");
    Side memory = any(VMEM).but(LDS_TRANSFER, FLAT);
    table.addUntil(any(LDS), memory, ACROSS_BRANCH);
    table.addUntil(memory, any(LDS), ACROSS_BRANCH);
    GcnRules.addClauses(table, target, SMEM, VMEM);
  }

  /** Two numbers are for a WMMA of 2 and of 4 passes. */
  private static void addCdna5(RuleTable table) {
    Side beside = any(VALU).but(TRANS, WMMA);
    // LLVM does not see what the halves of a dual instruction write.
    Side overwrites = any(VALU).but(TRANS, WMMA, DUAL).with(VECTOR_RESULT);
    Side dense = any(WMMA).but(SPARSE, WIDE_WMMA);
    Side sparse = any(SPARSE);
    Side nextWmma = any(WMMA).but(WIDE_WMMA).with(UNSCALED_FACTORS);

    table.from("CDNA 5 manual, 7.12.1");
    table.add(dense.with(RESULTS), nextWmma, VALU_INSTRUCTIONS, 5, 9);
    table.add(dense.with(RESULTS), beside.with(OPERANDS), VALU_INSTRUCTIONS, 4, 8);
    table.add(dense.with(RESULTS), overwrites, VALU_INSTRUCTIONS, 4, 8);
    table.add(dense.with(UNSCALED_FACTORS), overwrites, VALU_INSTRUCTIONS, 4, 8);
    table.add(sparse.with(RESULTS), nextWmma, VALU_INSTRUCTIONS, 3, 5);
    table.add(sparse.with(RESULTS), beside.with(OPERANDS), VALU_INSTRUCTIONS, 2, 4);
    table.add(sparse.with(RESULTS), overwrites, VALU_INSTRUCTIONS, 2, 4);
    table.add(sparse.with(UNSCALED_FACTORS), overwrites, VALU_INSTRUCTIONS, 2, 4);

    table.from("CDNA 5 manual, 5.7.2");
    Side notTrans = any(VALU).but(TRANS);
    table.add(any(TRANS).with(RESULTS), notTrans.with(OPERANDS), VALU_INSTRUCTIONS, 1);
    table.add(
        any(TRANS).with(OPERANDS),
        any(VALU).but(TRANS, DUAL).with(VECTOR_RESULT),
        VALU_INSTRUCTIONS,
        1);
    table.addUntil(any(VALU), any(GET_REGISTER).with(STATUS_OR_FLAGS_HWREG), UNTIL_IDLE);

    table.from("LLVM's fixDsAtomicAsyncBarrierArriveB64");
    table.addUntil(ACCESS, any(ASYNC_BARRIER_ARRIVE), UNTIL_VM_VSRC);
    table.addUntil(any(ASYNC_BARRIER_ARRIVE), ACCESS, UNTIL_VM_VSRC);
    table.from("LLVM's fixScratchBaseForwardingHazard");
    Side alu = any(SALU, VALU);
    table.add(alu.with(SCRATCH_BASE_RESULT), alu.with(SOURCES), SCALAR_WRITES, 10);
  }
}
