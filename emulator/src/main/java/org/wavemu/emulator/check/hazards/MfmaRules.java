package org.wavemu.emulator.check.hazards;

import static org.wavemu.decoder.target.Feature.GFX90A_INSTS;
import static org.wavemu.decoder.target.Feature.GFX940_INSTS;
import static org.wavemu.decoder.target.Feature.GFX950_INSTS;
import static org.wavemu.emulator.check.hazards.Gap.ONE_ACCVGPR_MOVE;
import static org.wavemu.emulator.check.hazards.Gap.ONE_DGEMM;
import static org.wavemu.emulator.check.hazards.Part.ACCUMULATOR;
import static org.wavemu.emulator.check.hazards.Part.AGPR_RESULT;
import static org.wavemu.emulator.check.hazards.Part.EXEC_RESULT;
import static org.wavemu.emulator.check.hazards.Part.FACTORS;
import static org.wavemu.emulator.check.hazards.Part.OPERANDS;
import static org.wavemu.emulator.check.hazards.Part.OPERANDS_AND_RESULTS;
import static org.wavemu.emulator.check.hazards.Part.RESULTS;
import static org.wavemu.emulator.check.hazards.Part.SOURCES;
import static org.wavemu.emulator.check.hazards.Part.VECTOR_RESULT;
import static org.wavemu.emulator.check.hazards.Part.VGPR_RESULT;
import static org.wavemu.emulator.check.hazards.Rule.any;
import static org.wavemu.emulator.check.sequence.Trait.ACCVGPR_READ;
import static org.wavemu.emulator.check.sequence.Trait.ACCVGPR_WRITE;
import static org.wavemu.emulator.check.sequence.Trait.DGEMM_16X16;
import static org.wavemu.emulator.check.sequence.Trait.DGEMM_4X4;
import static org.wavemu.emulator.check.sequence.Trait.DOT;
import static org.wavemu.emulator.check.sequence.Trait.FMA_F64;
import static org.wavemu.emulator.check.sequence.Trait.LDS;
import static org.wavemu.emulator.check.sequence.Trait.MFMA;
import static org.wavemu.emulator.check.sequence.Trait.SGEMM;
import static org.wavemu.emulator.check.sequence.Trait.VALU;
import static org.wavemu.emulator.check.sequence.Trait.VMEM;
import static org.wavemu.emulator.check.sequence.Trait.XDL;

import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.check.hazards.Rule.Match;
import org.wavemu.emulator.check.hazards.Rule.Side;

/**
 * The wait states around CDNA's matrix instructions. Four numbers are for a first instruction of 2,
 * 4, 8 and 16 passes. Numbers that the manuals' tables lack are LLVM's.
 */
final class MfmaRules {
  private static final Side MFMA_FACTORS = any(MFMA).with(FACTORS);
  private static final Side XDL_RESULT = any(XDL).with(RESULTS);
  private static final Side DGEMMS = any(DGEMM_4X4, DGEMM_16X16);

  /** The vector instructions that are not matrix instructions. */
  private static final Side OTHERS = any(VALU, VMEM, LDS).but(MFMA);

  private MfmaRules() {}

  static void addTo(RuleTable table, Target target) {
    if (!target.has(GFX90A_INSTS)) {
      addCdna1(table);
      return;
    }
    if (!target.has(GFX940_INSTS)) {
      addCdna2(table);
    } else {
      addCdna3(table, target.has(GFX950_INSTS));
    }
    addSinceCdna2(table, target.has(GFX950_INSTS));
  }

  private static void addCdna1(RuleTable table) {
    Side matrixUnit = any(MFMA, ACCVGPR_WRITE);
    Side accumulator = any(MFMA).with(ACCUMULATOR);
    Side read = any(ACCVGPR_READ).with(SOURCES);
    Side write = any(ACCVGPR_WRITE).with(AGPR_RESULT);

    table.from("CDNA 1 manual, 7.2");
    table.add(any(VALU).with(VGPR_RESULT), matrixUnit.with(SOURCES), 2);
    table.add(any(VALU).with(EXEC_RESULT), matrixUnit, 4);
    table.add(XDL_RESULT, accumulator, Match.OTHER_REGISTERS, 2);
    table.add(XDL_RESULT, MFMA_FACTORS, 4);
    table.add(XDL_RESULT, read, 4, 0, 10, 18);
    table.add(XDL_RESULT, write, 1, 0, 7, 15);
    table.add(accumulator, write, 0, 0, 5, 13);
    table.add(write, accumulator, 1);
    table.add(write, any(MFMA, ACCVGPR_READ).with(FACTORS), 3);

    table.from("LLVM's checkMAILdStHazards");
    Side memory = any(VMEM, LDS).with(SOURCES);
    table.add(any(ACCVGPR_READ).with(RESULTS), memory, 2);
    table.add(any(VALU).with(VGPR_RESULT), memory, ONE_ACCVGPR_MOVE, 2);
  }

  private static void addCdna2(RuleTable table) {
    table.from("LLVM's checkMAIVALUHazards");
    table.add(any(VALU).with(VECTOR_RESULT), any(VMEM, LDS).with(SOURCES), ONE_DGEMM, 2);

    table.from("CDNA 2 manual, 7.2");
    table.add(XDL_RESULT, any(XDL).with(ACCUMULATOR), Match.OTHER_REGISTERS, 2, 0, 8, 16);
    table.add(XDL_RESULT, DGEMMS.with(ACCUMULATOR), Match.OTHER_REGISTERS, 3, 0, 9, 17);
    addUses(table, XDL_RESULT, 5, 0, 11, 19);
  }

  private static void addCdna3(RuleTable table, boolean cdna4) {
    Side sgemmResult = any(SGEMM).with(RESULTS);
    Side xdlSum = any(XDL).with(ACCUMULATOR);
    Side otherSum = any(MFMA).but(XDL).with(ACCUMULATOR);
    Side anySum = any(MFMA).with(ACCUMULATOR);

    table.from(cdna4 ? "CDNA 4 manual, 7.6" : "CDNA 3 manual, 7.5");
    table.add(any(XDL, SGEMM).with(RESULTS), anySum, Match.SAME_REGISTERS, 2, 0, 0, 0);
    table.add(sgemmResult, otherSum, Match.OTHER_REGISTERS, 2, 4, 8, 16);
    addUses(table, sgemmResult, 4, 6, 10, 18);
    if (cdna4) {
      table.add(XDL_RESULT, xdlSum, Match.OTHER_REGISTERS, 4, 6, 10, 18);
      table.add(XDL_RESULT, otherSum, Match.OTHER_REGISTERS, 3, 6, 10, 18);
      addUses(table, XDL_RESULT, 5, 8, 12, 20);
    } else {
      table.add(XDL_RESULT, anySum, Match.OTHER_REGISTERS, 3, 5, 9, 17);
      addUses(table, XDL_RESULT, 5, 7, 11, 19);
    }
  }

  /** These come under the manual of the target's own generation. */
  private static void addSinceCdna2(RuleTable table, boolean cdna4) {
    Side dot = any(DOT).with(RESULTS);
    Side small = any(DGEMM_4X4).with(RESULTS);
    Side large = any(DGEMM_16X16).with(RESULTS);
    Side otherSum = any(MFMA).but(XDL).with(ACCUMULATOR);
    Side memory = any(VMEM, LDS).with(SOURCES);

    table.add(any(VALU).but(MFMA, DOT).with(VECTOR_RESULT), any(MFMA).with(SOURCES), 2);
    table.add(any(VALU).with(EXEC_RESULT), any(MFMA), 4);
    table.add(any(XDL).with(ACCUMULATOR), OTHERS.with(RESULTS), 1, 3, 7, 15);
    table.add(dot, any(DOT).with(FACTORS), Match.SAME_OPCODE, 3);
    table.add(dot, OTHERS.with(OPERANDS_AND_RESULTS), Match.OTHER_OPCODE, 3);

    table.add(small, any(DGEMM_4X4).with(ACCUMULATOR), Match.SAME_REGISTERS, 4);
    table.add(small, otherSum, Match.OTHER_REGISTERS, 4);
    table.add(small, memory, 9);
    addUses(table, small, 6);

    table.add(large, otherSum, Match.OTHER_REGISTERS, cdna4 ? 17 : 9);
    table.add(large, memory, 18);
    table.add(large, MFMA_FACTORS, cdna4 ? 19 : 11);
    table.add(large, any(VALU).but(MFMA).with(OPERANDS), cdna4 ? 19 : 11);
    table.add(large, OTHERS.with(RESULTS), 11);

    table.from("LLVM's checkMAIVALUHazards");
    table.add(DGEMMS, any(FMA_F64), 2);
  }

  /** Every use of a result, but as the sum of another matrix instruction. */
  private static void addUses(RuleTable table, Side result, int... waitStates) {
    table.add(result, MFMA_FACTORS, waitStates);
    table.add(result, OTHERS.with(OPERANDS_AND_RESULTS), waitStates);
  }
}
