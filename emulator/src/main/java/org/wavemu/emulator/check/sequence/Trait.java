package org.wavemu.emulator.check.sequence;

/** A class of instructions that some rule singles out. */
public enum Trait {
  /** Scalar arithmetic and program control. */
  SALU,
  /** Program control, and the other scalar instructions with no operand. */
  PROGRAM_CONTROL,
  SMEM,
  VALU,
  /** A buffer, flat, global or scratch instruction. */
  VMEM,
  /** A flat instruction, which may go to memory or to LDS. */
  FLAT,
  /** A DS instruction. */
  LDS,

  /** Any {@code s_waitcnt} or {@code s_wait_}, but that for the ALU's counters. */
  WAIT,
  BRANCH,
  /** A conditional branch with an {@code s_branch} behind it. */
  TWO_WAY_BRANCH,
  /** A call, a return, or another jump through a register. */
  JUMP,
  VCCZ_BRANCH,
  SET_REGISTER,
  GET_REGISTER,
  /** Sets the bit of MODE that makes the wave skip vector instructions. */
  SET_VSKIP,
  /** {@code s_sethalt} or {@code s_setprio}. */
  SET_STATE,
  SET_DENORM_MODE,
  TRAP_RETURN,
  SCALAR_MOVREL,
  /** A message, a trace or a GDS access, which all take M0. */
  MESSAGE,

  /** A memory instruction with a register for its result. */
  LOAD,
  /** A load whose result covers a register that it reads. */
  OVERWRITES_SOURCE,
  SCALAR_BUFFER_LOAD,
  /** A store or an atomic of over 64 bits, with no SGPR offset. */
  WIDE_STORE,
  FLOAT_ATOMIC,
  /** A transfer between memory and LDS that passes through no register. */
  LDS_TRANSFER,
  /** A DS access at M0 plus the lane's number. */
  ADD_TID,
  ASYNC_BARRIER_ARRIVE,

  V_NOP,
  DUAL,
  /** A transcendental function. */
  TRANS,
  DPP,
  /** {@code v_readlane} or {@code v_readfirstlane}. */
  READ_LANE,
  /** {@code v_readlane} or {@code v_writelane}. */
  SELECTS_LANE,
  PERMLANE,
  DIV_FMAS,
  FMA_F64,
  DOT,
  /** Its result goes elsewhere than to bit 0 of the register. */
  SHIFTED_RESULT,
  ACCVGPR_READ,
  ACCVGPR_WRITE,

  /** A CDNA matrix instruction, which is also one of the next four. */
  MFMA,
  /** An MFMA on narrow numbers. Up to CDNA 2, on singles too. */
  XDL,
  /** An MFMA on singles, from CDNA 3. */
  SGEMM,
  DGEMM_4X4,
  DGEMM_16X16,
  /** A matrix instruction from RDNA 3 on, dense or sparse. */
  WMMA,
  SPARSE,
  /** A WMMA on singles or doubles, beside which no other instruction runs. */
  WIDE_WMMA;

  /** A set of traits, as {@link Operation#isAny} takes it. */
  public static long set(Trait... traits) {
    long set = 0;
    for (Trait trait : traits) {
      set |= trait.bit();
    }
    return set;
  }

  @SuppressWarnings("EnumOrdinal") // The bits never leave the process.
  long bit() {
    return 1L << ordinal();
  }
}
