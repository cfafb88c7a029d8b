package org.wavemu.emulator.fault;

import java.util.Locale;

/** The ways in which a kernel can be wrong. */
public enum FaultKind {
  LAUNCH_LIMIT,
  ILLEGAL_INSTRUCTION,
  UNSUPPORTED_INSTRUCTION,
  REGISTER_LIMIT,
  OUT_OF_BOUNDS,
  MISSING_WAIT,
  HAZARD,
  UNINITIALIZED,
  RACE,
  DEADLOCK,
  TRAP,
  STEP_LIMIT;

  /** The name in case files and reports, such as {@code missing-wait}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
