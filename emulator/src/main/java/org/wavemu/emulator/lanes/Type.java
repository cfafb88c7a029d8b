package org.wavemu.emulator.lanes;

/** What one lane of a value holds. Floats are the bits of a word or of a wide. */
public enum Type {
  /** 0 or 1. */
  BIT,
  /** 32 bits. */
  WORD,
  /** 64 bits. */
  WIDE;

  /** How many 32-bit places a lane's value takes. */
  public int words() {
    return this == WIDE ? 2 : 1;
  }
}
