package org.wavemu.emulator.check.sequence;

/** Where the lanes of a flat load went. */
public enum Route {
  MEMORY,
  LDS,
  BOTH
}
