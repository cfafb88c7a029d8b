package org.wavemu.emulator.fault;

/** A work-group's place in its grid. */
public record GroupId(int x, int y, int z) {
  @Override
  public String toString() {
    return "(" + x + ", " + y + ", " + z + ")";
  }
}
