package org.wavemu.decoder.instruction;

/** A read-only value that a source operand can name. */
public enum SpecialSource {
  FLAT_SCRATCH_BASE_LO,
  FLAT_SCRATCH_BASE_HI,
  SHARED_BASE,
  SHARED_LIMIT,
  PRIVATE_BASE,
  PRIVATE_LIMIT,
  POPS_EXITING_WAVE_ID,
  VCCZ,
  EXECZ,
  SCC,
  LDS_DIRECT
}
