package org.wavemu.emulator.check.hazards;

import static org.wavemu.decoder.target.Feature.GFX940_INSTS;
import static org.wavemu.decoder.target.Feature.GFX950_INSTS;
import static org.wavemu.decoder.target.Generation.GFX7;
import static org.wavemu.decoder.target.Generation.GFX8;
import static org.wavemu.decoder.target.Generation.GFX9;
import static org.wavemu.emulator.check.hazards.Gap.CLAUSE;
import static org.wavemu.emulator.check.hazards.Gap.UNTIL_VCC_IS_WRITTEN;
import static org.wavemu.emulator.check.hazards.Gap.UNTIL_WAIT_THEN_VCC;
import static org.wavemu.emulator.check.hazards.Part.EXEC_RESULT;
import static org.wavemu.emulator.check.hazards.Part.FLAG;
import static org.wavemu.emulator.check.hazards.Part.HALF_VCC_RESULT;
import static org.wavemu.emulator.check.hazards.Part.HWREG;
import static org.wavemu.emulator.check.hazards.Part.M0_RESULT;
import static org.wavemu.emulator.check.hazards.Part.MODE_HWREG;
import static org.wavemu.emulator.check.hazards.Part.OPERANDS;
import static org.wavemu.emulator.check.hazards.Part.RESULTS;
import static org.wavemu.emulator.check.hazards.Part.SCALAR_RESULT;
import static org.wavemu.emulator.check.hazards.Part.SOURCES;
import static org.wavemu.emulator.check.hazards.Part.SOURCES_BUT_CARRY;
import static org.wavemu.emulator.check.hazards.Part.SOURCE_0;
import static org.wavemu.emulator.check.hazards.Part.SOURCE_1;
import static org.wavemu.emulator.check.hazards.Part.STORED_DATA;
import static org.wavemu.emulator.check.hazards.Part.TRAPSTS_HWREG;
import static org.wavemu.emulator.check.hazards.Part.VCC_RESULT;
import static org.wavemu.emulator.check.hazards.Part.VGPR_RESULT;
import static org.wavemu.emulator.check.hazards.Rule.any;
import static org.wavemu.emulator.check.sequence.Trait.ADD_TID;
import static org.wavemu.emulator.check.sequence.Trait.DIV_FMAS;
import static org.wavemu.emulator.check.sequence.Trait.DPP;
import static org.wavemu.emulator.check.sequence.Trait.GET_REGISTER;
import static org.wavemu.emulator.check.sequence.Trait.LDS;
import static org.wavemu.emulator.check.sequence.Trait.LDS_TRANSFER;
import static org.wavemu.emulator.check.sequence.Trait.LOAD;
import static org.wavemu.emulator.check.sequence.Trait.MESSAGE;
import static org.wavemu.emulator.check.sequence.Trait.OVERWRITES_SOURCE;
import static org.wavemu.emulator.check.sequence.Trait.PERMLANE;
import static org.wavemu.emulator.check.sequence.Trait.READ_LANE;
import static org.wavemu.emulator.check.sequence.Trait.SALU;
import static org.wavemu.emulator.check.sequence.Trait.SCALAR_BUFFER_LOAD;
import static org.wavemu.emulator.check.sequence.Trait.SCALAR_MOVREL;
import static org.wavemu.emulator.check.sequence.Trait.SELECTS_LANE;
import static org.wavemu.emulator.check.sequence.Trait.SET_REGISTER;
import static org.wavemu.emulator.check.sequence.Trait.SET_VSKIP;
import static org.wavemu.emulator.check.sequence.Trait.SHIFTED_RESULT;
import static org.wavemu.emulator.check.sequence.Trait.SMEM;
import static org.wavemu.emulator.check.sequence.Trait.TRANS;
import static org.wavemu.emulator.check.sequence.Trait.TRAP_RETURN;
import static org.wavemu.emulator.check.sequence.Trait.VALU;
import static org.wavemu.emulator.check.sequence.Trait.VCCZ_BRANCH;
import static org.wavemu.emulator.check.sequence.Trait.VMEM;
import static org.wavemu.emulator.check.sequence.Trait.WIDE_STORE;

import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.check.hazards.Rule.Side;
import org.wavemu.emulator.check.sequence.Trait;

/** The wait states of GCN and CDNA, but for those of matrix instructions. */
final class GcnRules {
  /** LLVM looks no further back in a clause, so its code may clash beyond. */
  private static final int CLAUSE_REACH = 4;

  private GcnRules() {}

  static void addTo(RuleTable table, Target target) {
    addCommon(table, target);
    addErrata(table, target);
    if (target.has(GFX940_INSTS)) {
      addCdna3(table, target);
    }
  }

  private static void addCommon(RuleTable table, Target target) {
    Side valu = any(VALU);
    Side m0 = any(SALU).with(M0_RESULT);
    Side setRegister = any(SET_REGISTER).with(HWREG);

    table.from("Vega manual, 4.5");
    table.add(setRegister, any(GET_REGISTER).with(HWREG), 2);
    table.add(setRegister, setRegister, target.atLeast(GFX8) ? 2 : 1);
    table.add(any(SET_VSKIP), any(GET_REGISTER).with(MODE_HWREG), 2);
    table.add(any(SET_VSKIP).with(MODE_HWREG), any(VALU, VMEM, LDS), 2);
    table.add(valu.with(SCALAR_RESULT), valu.with(FLAG), 5);
    table.add(valu.with(SCALAR_RESULT), any(SELECTS_LANE).with(SOURCE_1), 4);
    table.add(valu.with(VCC_RESULT), any(DIV_FMAS), 4);
    if (target.atLeast(GFX7)) {
      int waitStates = target.has(GFX940_INSTS) ? 2 : 1;
      table.add(any(WIDE_STORE).with(STORED_DATA), valu.with(RESULTS), waitStates);
    }
    if (target.atLeast(GFX8)) {
      table.add(valu.with(SCALAR_RESULT), any(VMEM).with(SOURCES), 5);
      table.add(valu.with(VGPR_RESULT), any(DPP).with(OPERANDS), 2);
      table.add(valu.with(EXEC_RESULT), any(DPP), 5);
      table.add(m0, any(MESSAGE), 1);
      table.add(any(SET_REGISTER).with(TRAPSTS_HWREG), any(TRAP_RETURN), 1);
    }
    if (target.atLeast(GFX9)) {
      table.add(m0, any(ADD_TID, LDS_TRANSFER, SCALAR_MOVREL), 1);
    }
  }

  private static void addErrata(RuleTable table, Target target) {
    table.from("LLVM's SIInsertWaitcnts: a write of half of VCC leaves VCCZ stale");
    table.addUntil(any(SALU, VALU).with(HALF_VCC_RESULT), any(VCCZ_BRANCH), UNTIL_VCC_IS_WRITTEN);
    if (target.before(GFX8)) {
      table.from("LLVM's SIInsertWaitcnts: a scalar load may corrupt VCCZ");
      table.addUntil(any(SMEM), any(VCCZ_BRANCH), UNTIL_WAIT_THEN_VCC);
    }
    if (target.before(GFX7)) {
      table.from("LLVM's checkSMRDHazards");
      table.add(any(VALU).with(SCALAR_RESULT), any(SMEM).with(SOURCES), 4);
      table.add(any(SALU).with(SCALAR_RESULT), any(SCALAR_BUFFER_LOAD).with(SOURCES), 4);
    }
    addClauses(table, target, SMEM, VMEM);
    addClauses(table, target, VMEM, SMEM);
  }

  /** With XNACK on, a run of loads is replayed as a whole, so none may overwrite a source. */
  static void addClauses(RuleTable table, Target target, Trait kind, Trait otherKind) {
    if (target.xnack() == Target.Setting.ON) {
      Side load = any(LOAD).but(otherKind, LDS);
      Side overwriting = any(OVERWRITES_SOURCE).but(otherKind, LDS);
      table.from("LLVM's checkSoftClauseHazards: XNACK replays the whole clause");
      table.add(load.with(SOURCES), load.with(RESULTS), CLAUSE, CLAUSE_REACH);
      table.add(load, overwriting, CLAUSE, 1);
      table.add(overwriting, any(kind), CLAUSE, 1);
    }
  }

  private static void addCdna3(RuleTable table, Target target) {
    Side valu = any(VALU);

    table.from("CDNA 3 manual, 4.5");
    table.add(valu.with(SCALAR_RESULT), valu.with(SOURCES_BUT_CARRY), 2);
    table.add(valu.with(EXEC_RESULT), any(READ_LANE, SELECTS_LANE), 4);
    table.add(valu.with(VGPR_RESULT), any(READ_LANE).with(SOURCE_0), 1);
    table.add(any(SHIFTED_RESULT).with(VGPR_RESULT), valu.with(SOURCES), 1);
    table.add(any(TRANS).with(VGPR_RESULT), valu.but(TRANS).with(OPERANDS), 1);
    if (target.has(GFX950_INSTS)) {
      table.from("CDNA 4 manual, 4.5");
      table.add(valu.with(EXEC_RESULT), any(PERMLANE), 4);
      table.add(valu.with(VGPR_RESULT), any(PERMLANE).with(SOURCES), 2);
    }
  }
}
