package org.wavemu.memory;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Reads and writes of up to four bytes at any alignment in an array of words. An access that
 * crosses a word goes on {@code stride} words further; see {@link Allocation#stride}.
 */
public final class Words {
  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(int[].class);

  private Words() {}

  /** The {@code length} bytes at a byte offset, zero-extended. */
  public static int read(int[] words, long offset, int length, int stride) {
    int index = (int) (offset >> 2);
    int shift = 8 * (int) (offset & 3);
    int value = words[index] >>> shift;
    if (shift + 8 * length > 32) {
      value |= words[index + stride] << (32 - shift);
    }
    return value & lowBytes(length);
  }

  /** Writes the low {@code length} bytes of {@code value} at a byte offset. */
  public static void write(int[] words, long offset, int length, int stride, int value) {
    int index = (int) (offset >> 2);
    int shift = 8 * (int) (offset & 3);
    merge(words, index, lowBytes(length) << shift, value << shift);
    if (shift + 8 * length > 32) {
      merge(words, index + stride, lowBytes(length) >>> (32 - shift), value >>> (32 - shift));
    }
  }

  static void writeByte(int[] words, long offset, byte value) {
    write(words, offset, 1, 1, value);
  }

  /** Atomically replaces a word that holds {@code expected}, and tells whether it did. */
  public static boolean compareAndSet(int[] words, int index, int expected, int replacement) {
    return WORD.compareAndSet(words, index, expected, replacement);
  }

  /** Replaces the bits of a word that are in the mask. With an empty mask, any index will do. */
  public static void merge(int[] words, int index, int mask, int bits) {
    if (mask == 0) {
      return;
    }
    if (mask == -1) {
      words[index] = bits;
      return;
    }
    // Another host thread may be writing the word's other bytes.
    int old;
    do {
      old = words[index];
    } while (!compareAndSet(words, index, old, (old & ~mask) | (bits & mask)));
  }

  private static int lowBytes(int length) {
    return -1 >>> (32 - 8 * length);
  }
}
