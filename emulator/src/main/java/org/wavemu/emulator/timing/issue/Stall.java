package org.wavemu.emulator.timing.issue;

/** What a wave spends a cycle on. All but the first keep an instruction from issuing. */
public enum Stall {
  ISSUE("issuing"),
  DEPENDENCY("ALU latency"),
  VECTOR_BUSY("vector ALU busy"),
  MATRIX_BUSY("matrix unit busy"),
  SCALAR_BUSY("scalar unit busy"),
  MEMORY_BUSY("memory queue full"),
  VECTOR_MEMORY("vector memory"),
  SCALAR_MEMORY("scalar memory"),
  LDS("LDS"),
  BARRIER("barrier"),
  BRANCH("branch");

  private final String label;

  Stall(String label) {
    this.label = label;
  }

  /** Its place in an array with an entry for each. */
  @SuppressWarnings("EnumOrdinal")
  public int index() {
    return ordinal();
  }

  public String label() {
    return label;
  }
}
