package org.wavemu.decoder.target;

/** The generations of the instruction set, oldest first. CDNA 1 to 4 belong to {@link #GFX9}. */
public enum Generation {
  GFX6,
  GFX7,
  GFX8,
  GFX9,
  GFX10,
  GFX11,
  GFX12,
  GFX12_5,
  GFX13;

  public boolean atLeast(Generation other) {
    return compareTo(other) >= 0;
  }
}
