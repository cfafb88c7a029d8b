package org.wavemu.decoder.instruction;

/** The families of encodings, under one name for all generations. */
public enum Format {
  SOP1,
  SOP2,
  SOPK,
  SOPC,
  SOPP,
  /** Scalar memory; SMRD on gfx6 and gfx7. */
  SMEM,
  VOP1,
  VOP2,
  VOPC,
  /** The long form of vector arithmetic, with or without a scalar destination. */
  VOP3,
  /** Packed, mixed-precision, dot and matrix arithmetic. */
  VOP3P,
  /** Two operations issued together. */
  VOPD,
  /** The long form of {@link #VOPD}, from gfx12.5. */
  VOPD3,
  /** Interpolation up to gfx10. */
  VINTRP,
  /** Interpolation from gfx11. */
  VINTERP,
  /** Parameter and direct loads from LDS; VDSDIR on gfx12. */
  LDSDIR,
  DS,
  /** Untyped buffer access; VBUFFER on gfx12. */
  MUBUF,
  /** Typed buffer access; VBUFFER on gfx12. */
  MTBUF,
  /** Images, ray tracing and tensor copies; VIMAGE and VSAMPLE on gfx12. */
  MIMG,
  FLAT,
  GLOBAL,
  SCRATCH,
  EXP;

  /** Whether this is scalar arithmetic or program control. */
  public boolean isScalarAlu() {
    return compareTo(SOPP) <= 0;
  }

  /** Whether this runs on the scalar side, whatever EXEC holds. */
  public boolean isScalar() {
    return isScalarAlu() || this == SMEM;
  }

  /** Whether this is vector arithmetic, matrix instructions included. */
  public boolean isVectorAlu() {
    return compareTo(VOP1) >= 0 && compareTo(VOPD3) <= 0;
  }

  /** Whether this is a buffer, image, flat, global or scratch access. */
  public boolean isVectorMemory() {
    return compareTo(MUBUF) >= 0 && compareTo(SCRATCH) <= 0;
  }
}
