package org.wavemu.memory;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A named range of device memory: a buffer, a program's image, a group's LDS or a wave's scratch.
 */
public final class Allocation {
  /** The largest size in bytes, which is what one {@code int[]} can hold. */
  public static final long MAX_SIZE = (8L << 30) - 64;

  private final String name;
  private final long address;
  private final long size;
  private final int stride;
  private final int[] words;
  private boolean constant;
  private volatile @Nullable Allocation shadow;

  /** The shadow's words below this are zero. It is -1 once undefined bits have been stored. */
  private int definedWords;

  Allocation(String name, long address, long size, int stride) {
    this.name = name;
    this.address = address;
    this.size = size;
    this.stride = stride;
    this.words = new int[Math.toIntExact(Math.ceilDiv(size, 4))];
  }

  public String name() {
    return name;
  }

  public long address() {
    return address;
  }

  /** The size in bytes. */
  public long size() {
    return size;
  }

  /**
   * How many words apart the successive dwords of one access lie: 1, except in scratch, which
   * interleaves the lanes of a wave.
   */
  public int stride() {
    return stride;
  }

  /** Whether this is the runtime's, such as the arguments, which kernels only read. */
  public boolean isConstant() {
    return constant;
  }

  public void markConstant() {
    constant = true;
  }

  /** The contents, as little-endian words. This is the storage itself, not a copy. */
  public int[] words() {
    return words;
  }

  /** A view of the contents as bytes. */
  public MemorySegment bytes() {
    return MemorySegment.ofArray(words).asSlice(0, size);
  }

  /** An offset as one lane sees it, which differs only in scratch. */
  public long laneOffset(long offset) {
    return Math.floorDiv(offset, 4L * stride) * 4 + (offset & 3);
  }

  /** Whether an access of {@code length} bytes at {@code offset} lies wholly inside. */
  public boolean holds(long offset, int length) {
    long dwordsCrossed = ((offset & 3) + length - 1) >> 2;
    return offset >= 0 && offset + length + dwordsCrossed * 4 * (stride - 1) <= size;
  }

  /** Copies {@code source} in, at a byte offset. */
  public void write(long offset, byte[] source) {
    Objects.checkFromIndexSize(offset, source.length, size);
    int whole = (offset & 3) == 0 ? source.length / 4 : 0;
    littleEndian(source).asIntBuffer().get(words, (int) (offset >> 2), whole);
    for (int i = 4 * whole; i < source.length; i++) {
      Words.writeByte(words, offset + i, source[i]);
    }
    Allocation undefined = shadow;
    if (undefined != null) {
      undefined.write(offset, new byte[source.length]);
    }
  }

  /** Marks every bit as one that nothing has written. */
  public void undefine() {
    int[] bits = shadowToSpoil().words;
    Arrays.fill(bits, -1);
    if (size % 4 != 0) {
      bits[bits.length - 1] >>>= 32 - 8 * (int) (size % 4);
    }
    definedWords = 0;
  }

  /**
   * The shadow, which is laid out like this allocation and has the undefined bits set. It may be
   * null if there are none. Asking often is cheap: the search goes on from where it last stopped.
   */
  public @Nullable Allocation shadowUnlessDefined() {
    Allocation undefined = shadow;
    int next = definedWords;
    if (undefined == null || next == words.length) {
      return null;
    }
    return next >= 0 && undefined.words[next] == 0 && isDefinedToEnd(undefined) ? null : undefined;
  }

  private synchronized boolean isDefinedToEnd(Allocation undefined) {
    while (definedWords >= 0 && definedWords < words.length && undefined.words[definedWords] == 0) {
      definedWords++;
    }
    return definedWords == words.length;
  }

  /** The shadow, to store undefined bits in. */
  public Allocation shadowToSpoil() {
    Allocation undefined = shadow;
    return undefined != null && definedWords < 0 ? undefined : startSpoiling();
  }

  private synchronized Allocation startSpoiling() {
    Allocation undefined = shadow != null ? shadow : new Allocation(name, address, size, stride);
    definedWords = -1;
    shadow = undefined;
    return undefined;
  }

  /** The offset of the first byte in a range that has an undefined bit, or -1 if none has. */
  public long firstUndefined(long offset, long length) {
    Allocation undefined = shadowUnlessDefined();
    for (long at = offset; undefined != null && at < offset + length; at++) {
      if (Words.read(undefined.words, at, 1, 1) != 0) {
        return at;
      }
    }
    return -1;
  }

  /** Copies {@code length} bytes out, from a byte offset. */
  public byte[] read(long offset, int length) {
    Objects.checkFromIndexSize(offset, length, size);
    var result = new byte[length];
    int whole = (offset & 3) == 0 ? length / 4 : 0;
    littleEndian(result).asIntBuffer().put(words, (int) (offset >> 2), whole);
    for (int i = 4 * whole; i < length; i++) {
      result[i] = (byte) Words.read(words, offset + i, 1, 1);
    }
    return result;
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public String toString() {
    return name;
  }
}
