package org.wavemu.decoder.instruction;

/** A place in an instruction's list of operands, which knows both its bits and its text. */
interface Slot {
  /** Adds what the bits say to the instruction. Returns false if they are illegal. */
  boolean decode(Decoding in);

  /** Appends the text, which is empty for an operand that is not written. */
  void print(Instruction instruction, StringBuilder text);

  /** Reads the text and writes the bits. */
  void assemble(Encoding out);

  /** Writes any bits that depend on the modifiers, which come later in the text. */
  default void finish(Encoding out) {}
}
