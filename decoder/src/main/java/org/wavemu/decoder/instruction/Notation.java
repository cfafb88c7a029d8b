package org.wavemu.decoder.instruction;

/** How the number in a field is written. */
interface Notation {
  void print(int value, StringBuilder text);

  int parse(Cursor text);

  /** Whether the number means anything. An instruction with one that does not is illegal. */
  default boolean isLegal(int value) {
    return true;
  }
}
