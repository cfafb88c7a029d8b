package org.wavemu.decoder.instruction;

/** How an instruction reads an operand, which decides the bits of its constants. */
public enum ValueType {
  /** A 16-bit integer, signed or not. */
  B16,
  F16,
  BF16,
  /** Two 16-bit integers in a dword. */
  PACKED_B16,
  PACKED_F16,
  PACKED_BF16,
  /** A 32-bit integer, or untyped data of any number of dwords. */
  B32,
  F32,
  /** Two 32-bit values in a register pair. A constant is the low one; the high one is zero. */
  PACKED_F32,
  /** A 64-bit integer whose 32-bit literal is zero-extended. */
  B64,
  /** A 64-bit integer whose 32-bit literal is sign-extended. */
  I64,
  /** A double, whose 32-bit literal is its upper half. */
  F64,
  /** One bit per lane: a dword in wave32, two in wave64. */
  LANE_MASK;

  /** Whether a value is half a dword. */
  public boolean is16Bit() {
    return this == B16 || this == F16 || this == BF16;
  }

  /** Whether a value is one 64-bit number. */
  public boolean is64Bit() {
    return this == B64 || this == I64 || this == F64;
  }
}
