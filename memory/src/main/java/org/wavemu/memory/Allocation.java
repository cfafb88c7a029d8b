package org.wavemu.memory;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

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

  /** The contents, as little-endian words. This is the storage itself, not a copy. */
  public int[] words() {
    return words;
  }

  /** A view of the contents as bytes. */
  public MemorySegment bytes() {
    return MemorySegment.ofArray(words).asSlice(0, size);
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
