package org.wavemu.decoder.instruction;

/**
 * A little-endian field left zero because its expression has no value yet.
 *
 * @param offset where the field starts, in bytes from the start of the instruction
 * @param column where the expression starts in the instruction's text, counted from 1
 */
public record Fixup(Kind kind, int offset, String expression, int column) {
  /** What goes into the field. */
  public enum Kind {
    /** 16 bits: the signed distance in dwords from the end of the instruction to the address. */
    BRANCH,
    LITERAL32,
    LITERAL64
  }
}
