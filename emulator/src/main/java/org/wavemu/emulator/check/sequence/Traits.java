package org.wavemu.emulator.check.sequence;

import static org.wavemu.emulator.check.sequence.Trait.ACCVGPR_READ;
import static org.wavemu.emulator.check.sequence.Trait.ACCVGPR_WRITE;
import static org.wavemu.emulator.check.sequence.Trait.ADD_TID;
import static org.wavemu.emulator.check.sequence.Trait.ASYNC_BARRIER_ARRIVE;
import static org.wavemu.emulator.check.sequence.Trait.BRANCH;
import static org.wavemu.emulator.check.sequence.Trait.DGEMM_16X16;
import static org.wavemu.emulator.check.sequence.Trait.DGEMM_4X4;
import static org.wavemu.emulator.check.sequence.Trait.DIV_FMAS;
import static org.wavemu.emulator.check.sequence.Trait.DOT;
import static org.wavemu.emulator.check.sequence.Trait.DPP;
import static org.wavemu.emulator.check.sequence.Trait.DUAL;
import static org.wavemu.emulator.check.sequence.Trait.FLAT;
import static org.wavemu.emulator.check.sequence.Trait.FLOAT_ATOMIC;
import static org.wavemu.emulator.check.sequence.Trait.FMA_F64;
import static org.wavemu.emulator.check.sequence.Trait.GET_REGISTER;
import static org.wavemu.emulator.check.sequence.Trait.JUMP;
import static org.wavemu.emulator.check.sequence.Trait.LDS;
import static org.wavemu.emulator.check.sequence.Trait.LDS_TRANSFER;
import static org.wavemu.emulator.check.sequence.Trait.LOAD;
import static org.wavemu.emulator.check.sequence.Trait.MESSAGE;
import static org.wavemu.emulator.check.sequence.Trait.MFMA;
import static org.wavemu.emulator.check.sequence.Trait.PERMLANE;
import static org.wavemu.emulator.check.sequence.Trait.PROGRAM_CONTROL;
import static org.wavemu.emulator.check.sequence.Trait.READ_LANE;
import static org.wavemu.emulator.check.sequence.Trait.SALU;
import static org.wavemu.emulator.check.sequence.Trait.SCALAR_BUFFER_LOAD;
import static org.wavemu.emulator.check.sequence.Trait.SCALAR_MOVREL;
import static org.wavemu.emulator.check.sequence.Trait.SELECTS_LANE;
import static org.wavemu.emulator.check.sequence.Trait.SET_DENORM_MODE;
import static org.wavemu.emulator.check.sequence.Trait.SET_REGISTER;
import static org.wavemu.emulator.check.sequence.Trait.SET_STATE;
import static org.wavemu.emulator.check.sequence.Trait.SET_VSKIP;
import static org.wavemu.emulator.check.sequence.Trait.SGEMM;
import static org.wavemu.emulator.check.sequence.Trait.SHIFTED_RESULT;
import static org.wavemu.emulator.check.sequence.Trait.SMEM;
import static org.wavemu.emulator.check.sequence.Trait.SPARSE;
import static org.wavemu.emulator.check.sequence.Trait.TRANS;
import static org.wavemu.emulator.check.sequence.Trait.TRAP_RETURN;
import static org.wavemu.emulator.check.sequence.Trait.VALU;
import static org.wavemu.emulator.check.sequence.Trait.VCCZ_BRANCH;
import static org.wavemu.emulator.check.sequence.Trait.VMEM;
import static org.wavemu.emulator.check.sequence.Trait.V_NOP;
import static org.wavemu.emulator.check.sequence.Trait.WAIT;
import static org.wavemu.emulator.check.sequence.Trait.WIDE_STORE;
import static org.wavemu.emulator.check.sequence.Trait.WIDE_WMMA;
import static org.wavemu.emulator.check.sequence.Trait.WMMA;
import static org.wavemu.emulator.check.sequence.Trait.XDL;

import java.util.Set;
import org.wavemu.decoder.instruction.Format;
import org.wavemu.decoder.instruction.HardwareRegister;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;

/** Sorts instructions into their classes. */
final class Traits {
  private static final int MODE = 1;
  private static final int VSKIP_BIT = 28;
  private static final int SDWA_DWORD = 6;
  private static final int OP_SEL_OF_SOURCE_2 = 4;
  private static final int OP_SEL_OF_RESULT = 8;

  private static final Set<String> TRANSCENDENTALS =
      Set.of("exp", "log", "rcp", "rsq", "sqrt", "sin", "cos", "tanh");

  private Traits() {}

  static long of(Target target, Instruction instruction) {
    Format format = instruction.format();
    if (format.isScalarAlu()) {
      return SALU.bit() | when(format == Format.SOPP, PROGRAM_CONTROL) | scalar(instruction);
    } else if (format.isVectorAlu()) {
      return VALU.bit() | byEncoding(instruction) | byOpcode(target, instruction);
    }
    return memory(instruction);
  }

  private static long scalar(Instruction instruction) {
    String name = instruction.name();
    return switch (name) {
      case "s_cbranch_vccz", "s_cbranch_vccnz" -> Trait.set(BRANCH, VCCZ_BRANCH);
      case "s_setpc_b64", "s_swappc_b64", "s_call_b64" -> JUMP.bit();
      case "s_setreg_b32", "s_setreg_imm32_b32" ->
          SET_REGISTER.bit() | when(setsVskip(instruction), SET_VSKIP);
      case "s_getreg_b32" -> GET_REGISTER.bit();
      case "s_setvskip" -> SET_VSKIP.bit();
      case "s_sethalt", "s_setprio" -> SET_STATE.bit();
      case "s_denorm_mode" -> SET_DENORM_MODE.bit();
      case "s_rfe_b64", "s_rfe_restore_b64" -> TRAP_RETURN.bit();
      case "s_sendmsg", "s_sendmsghalt", "s_ttracedata" -> MESSAGE.bit();
      case "s_waitcnt_depctr", "s_wait_event" -> 0;
      default ->
          when(name.startsWith("s_wait"), WAIT)
              | when(name.startsWith("s_movrel"), SCALAR_MOVREL)
              | when(instruction.isRelativeBranch(), BRANCH);
    };
  }

  /** A write of several fields may leave VSKIP as it was, so only a write of that bit counts. */
  private static boolean setsVskip(Instruction instruction) {
    var field = HardwareRegister.unpack(instruction.get(Modifier.SIMM16));
    return field.id() == MODE && field.offset() == VSKIP_BIT && field.width() == 1;
  }

  private static long memory(Instruction instruction) {
    String name = instruction.name();
    long load = when(instruction.has(Role.DST), LOAD);
    if (instruction.format() == Format.SMEM) {
      return SMEM.bit() | load | when(name.startsWith("s_buffer_"), SCALAR_BUFFER_LOAD);
    } else if (instruction.format() == Format.DS) {
      return LDS.bit()
          | load
          | when(instruction.has(Modifier.GDS), MESSAGE)
          | when(name.contains("_addtid_"), ADD_TID)
          | when(name.contains("_async_barrier_"), ASYNC_BARRIER_ARRIVE);
    } else if (!instruction.format().isVectorMemory()) {
      return 0;
    }
    Operand data = instruction.find(Role.DATA0);
    Operand offset = instruction.find(Role.SOFFSET);
    boolean sgprOffset = offset != null && offset.kind() == Operand.Kind.SGPR;
    return VMEM.bit()
        | load
        | when(instruction.format() == Format.FLAT, FLAT)
        | when(data != null && data.dwords() > 2 && !sgprOffset, WIDE_STORE)
        | when(name.contains("_atomic_") && name.contains("_f"), FLOAT_ATOMIC)
        | when(instruction.has(Modifier.LDS) || name.contains("_lds"), LDS_TRANSFER);
  }

  private static long byEncoding(Instruction instruction) {
    return switch (instruction.extension()) {
      case DPP16, DPP8 -> DPP.bit();
      case SDWA ->
          when(
              instruction.has(Role.DST) && instruction.get(Modifier.DST_SEL) != SDWA_DWORD,
              SHIFTED_RESULT);
      case NONE ->
          when(instruction.second() != null, DUAL)
              | when(instruction.format() == Format.VOP3 && isShifted(instruction), SHIFTED_RESULT);
    };
  }

  /** Conversions to 8 and 4 bits choose the result's byte with two bits of {@code op_sel}. */
  private static boolean isShifted(Instruction instruction) {
    String name = instruction.name();
    int selects = instruction.get(Modifier.OP_SEL);
    boolean toNibbles = name.contains("_pk_fp4_");
    boolean rounded = name.contains("_sr_");
    boolean toByte = toNibbles || name.contains("_sr_fp8_") || name.contains("_sr_bf8_");
    return (selects & OP_SEL_OF_RESULT) != 0
        || (toByte && (selects & OP_SEL_OF_SOURCE_2) != 0)
        || (toNibbles && rounded);
  }

  private static long byOpcode(Target target, Instruction instruction) {
    String name = instruction.name();
    return switch (name) {
      case "v_nop" -> V_NOP.bit();
      case "v_readlane_b32" -> Trait.set(READ_LANE, SELECTS_LANE);
      case "v_readfirstlane_b32" -> READ_LANE.bit();
      case "v_writelane_b32" -> SELECTS_LANE.bit();
      case "v_div_fmas_f32", "v_div_fmas_f64" -> DIV_FMAS.bit();
      case "v_fma_f64", "v_fmac_f64" -> FMA_F64.bit();
      case "v_accvgpr_read_b32" -> ACCVGPR_READ.bit();
      case "v_accvgpr_write_b32" -> ACCVGPR_WRITE.bit();
      case "v_mfma_ld_scale_b32", "v_wmma_ld_scale_paired_b32", "v_wmma_ld_scale16_paired_b64" -> 0;
      default -> byFamily(target, name);
    };
  }

  private static long byFamily(Target target, String name) {
    int start = name.startsWith("v_s_") ? "v_s_".length() : "v_".length();
    int end = name.indexOf('_', start);
    String family = end < 0 ? name : name.substring(start, end);
    return switch (family) {
      case "mfma" -> MFMA.bit() | mfmaUnit(target, name).bit();
      case "smfmac" -> Trait.set(MFMA, XDL, SPARSE);
      case "wmma" -> WMMA.bit() | when(name.endsWith("_f32") || name.endsWith("_f64"), WIDE_WMMA);
      case "swmmac" -> Trait.set(WMMA, SPARSE);
      default ->
          when(TRANSCENDENTALS.contains(family), TRANS)
              | when(family.startsWith("dot"), DOT)
              | when(family.startsWith("permlane"), PERMLANE);
    };
  }

  private static Trait mfmaUnit(Target target, String name) {
    if (name.endsWith("f64")) {
      return name.contains("_4x4x") ? DGEMM_4X4 : DGEMM_16X16;
    }
    return target.has(Feature.GFX940_INSTS) && name.endsWith("_f32") ? SGEMM : XDL;
  }

  private static long when(boolean condition, Trait trait) {
    return condition ? trait.bit() : 0;
  }
}
