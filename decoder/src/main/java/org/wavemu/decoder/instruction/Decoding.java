package org.wavemu.decoder.instruction;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of decoding one instruction. */
final class Decoding {
  private static final int MAX_OPERANDS = 16;

  private final int[] words;
  private final int waveSize;
  private final Operand[] operands = new Operand[MAX_OPERANDS];
  private int count;
  private Modifiers modifiers = Modifiers.NONE;
  private int dwords;
  private int extraDwords;

  Decoding(int[] words, int waveSize) {
    this.words = words;
    this.waveSize = waveSize;
  }

  /** Begins an instruction, or a half of a pair; the halves share their literal. */
  void start(int layoutDwords, Modifiers implied) {
    dwords = layoutDwords;
    count = 0;
    modifiers = implied;
  }

  int[] words() {
    return words;
  }

  int waveSize() {
    return waveSize;
  }

  /** The size in bytes, with the extra dwords used so far. */
  int size() {
    return Integer.BYTES * (dwords + extraDwords);
  }

  /** Counts dwords after those of the layout. */
  void extend(int extra) {
    extraDwords = Math.max(extraDwords, extra);
  }

  /** The one or two dwords after those of the layout. */
  long literal(boolean wide) {
    extend(wide ? 2 : 1);
    return (wide ? (long) words[dwords + 1] << 32 : 0) | Integer.toUnsignedLong(words[dwords]);
  }

  int get(Modifier modifier) {
    return modifiers.get(modifier);
  }

  boolean has(Modifier modifier) {
    return modifiers.get(modifier) != 0;
  }

  void set(Modifier modifier, int value) {
    modifiers = modifiers.with(modifier, value);
  }

  /** Adds an operand. Returns false for null, which stands for an illegal one. */
  boolean add(@Nullable Operand operand) {
    if (operand == null) {
      return false;
    }
    operands[count++] = operand;
    return true;
  }

  /** The first operand, which is the destination where there is one. */
  Operand first() {
    return operands[0];
  }

  Instruction finish(Form form) {
    List<Operand> list = List.of(Arrays.copyOf(operands, count));
    return new Instruction(
        form.opcode(), form.format(), form.extension(), size(), list, modifiers, null);
  }
}
