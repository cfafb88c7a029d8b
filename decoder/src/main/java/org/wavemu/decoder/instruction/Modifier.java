package org.wavemu.decoder.instruction;

/** A field of an instruction that is not an operand. One that an instruction lacks reads as 0. */
public enum Modifier {
  /** The 16-bit immediate of SOPP and SOPK, not extended. See {@link WaitCounts} and its kin. */
  SIMM16,

  CLAMP,
  /** 0 for none, 1 for times 2, 2 for times 4, 3 for divided by 2. */
  OMOD,
  /** Bit N selects the upper half of source N, and bit 3 that of the destination. */
  OP_SEL,
  /** Bit N selects the upper half of source N for the upper result. In mix forms: it is 16-bit. */
  OP_SEL_HI,
  /** Bit N negates source N for the lower result. In integer dot and WMMA forms: it is signed. */
  NEG_LO,
  /** Bit N negates source N for the upper result. Mix forms use the operands' flags instead. */
  NEG_HI,
  /** The byte of source 0 or of the destination that an fp8 conversion uses, from gfx12. */
  BYTE_SEL,
  /** The truth table of {@code v_bitop3}, indexed by {@code src0 << 2 | src1 << 1 | src2}. */
  BITOP3,
  SCALE_SEL,

  /** The 9-bit control as the manuals number it: 0x101 is {@code row_shl:1}. */
  DPP_CONTROL,
  ROW_MASK,
  BANK_MASK,
  /** The encoded bit: 1 reads zero from an invalid lane, 0 leaves the lane unwritten. */
  BOUND_CTRL,
  FETCH_INACTIVE,
  /** Eight 3-bit lane numbers, that of lane 0 lowest. */
  DPP8_SELECTS,

  /** An SDWA select: 0 to 3 for a byte, 4 and 5 for a half, 6 for the dword. */
  DST_SEL,
  /** 0 pads with zeros, 1 extends the sign, 2 preserves the other bits. */
  DST_UNUSED,
  SRC0_SEL,
  SRC1_SEL,

  /** In {@code f8f6f4} MFMA forms, the format of matrix A. */
  CBSZ,
  ABID,
  /** In {@code f8f6f4} MFMA forms, the format of matrix B. In f64 ones, a negate bit per source. */
  BLGP,
  INDEX_KEY,
  /** 0 to 4 for fp8, bf8, fp6, bf6 and fp4. */
  MATRIX_A_FORMAT,
  MATRIX_B_FORMAT,
  /** Which lanes (WMMA) or which byte (MFMA) of {@link Role#SRC3} hold the scales. */
  MATRIX_A_SCALE,
  MATRIX_B_SCALE,
  /** 0 to 2 for E8, E5M3 and E4M3. */
  MATRIX_A_SCALE_FORMAT,
  MATRIX_B_SCALE_FORMAT,
  MATRIX_A_REUSE,
  MATRIX_B_REUSE,

  /** The immediate offset of a memory access in bytes, sign-extended where it is signed. */
  OFFSET,
  /** The text of a scalar access shows its offset beside a register, even when it is zero. */
  SHOWS_OFFSET,
  /** The first offset of a two-address DS access, in elements. */
  OFFSET0,
  OFFSET1,
  OFFEN,
  IDXEN,
  ADDR64,
  /** Spelt {@code sc0} on gfx942 and gfx950. */
  GLC,
  /** Spelt {@code nt} on gfx942 and gfx950. */
  SLC,
  DLC,
  /** Spelt {@code sc1} on gfx942 and gfx950. */
  SCC,
  /** The 3-bit temporal hint, from gfx12. */
  TEMPORAL_HINT,
  /** From gfx12: 0 to 3 for CU, SE, device and system. */
  SCOPE,
  NON_VOLATILE,
  /** The register offset counts elements, not bytes. */
  SCALE_OFFSET,
  /** A buffer, global or scratch load that writes LDS at M0 in place of registers. */
  LDS,
  GDS,
  TFE,
  /** A typed buffer's format: {@code dfmt | nfmt << 4} up to gfx9, then the unified number. */
  FORMAT,

  DMASK,
  DIM,
  UNORM,
  DA,
  R128,
  A16,
  D16,
  LWE,

  EXPORT_TARGET,
  EXPORT_ENABLE,
  DONE,
  COMPRESSED,
  VALID_MASK,
  ROW_ENABLE,
  ATTRIBUTE,
  CHANNEL,
  /** Which of P10, P20 and P0 an interpolation move reads. */
  PARAMETER,
  /** A 16-bit interpolation reads the upper half of its attribute. */
  HIGH,
  WAIT_EXP,
  WAIT_VA_VDST,
  WAIT_VM_VSRC
}
