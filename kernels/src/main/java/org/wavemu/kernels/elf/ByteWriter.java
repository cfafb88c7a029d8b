package org.wavemu.kernels.elf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A growing array of little-endian values. */
public final class ByteWriter {
  private byte[] bytes = new byte[64];
  private int size;

  public int size() {
    return size;
  }

  public byte[] toArray() {
    return Arrays.copyOf(bytes, size);
  }

  /** Stores the low {@code width} bytes of a value, of which there may be up to eight. */
  public static void store(byte[] bytes, int offset, int width, long value) {
    for (int i = 0; i < width; i++) {
      bytes[offset + i] = (byte) (value >>> (8 * i));
    }
  }

  /** Overwrites a value that was written before. */
  public void patch(int offset, int width, long value) {
    store(bytes, offset, width, value);
  }

  public ByteWriter zeros(int count) {
    if (count > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(size + count, 2 * size));
    }
    size += count;
    return this;
  }

  public ByteWriter alignTo(int alignment) {
    return zeros(Math.floorMod(-size, alignment));
  }

  public ByteWriter value(long value, int width) {
    zeros(width).patch(size - width, width, value);
    return this;
  }

  public ByteWriter u8(int value) {
    return value(value, 1);
  }

  public ByteWriter u16(int value) {
    return value(value, 2);
  }

  public ByteWriter i32(int value) {
    return value(value, 4);
  }

  public ByteWriter i64(long value) {
    return value(value, 8);
  }

  public ByteWriter bytes(byte[] more) {
    zeros(more.length);
    System.arraycopy(more, 0, bytes, size - more.length, more.length);
    return this;
  }

  /** A zero-terminated name. */
  public ByteWriter name(String name) {
    return bytes(name.getBytes(UTF_8)).u8(0);
  }

  /** Signed LEB128. For a value that is not negative, it is valid unsigned LEB128 too. */
  public ByteWriter leb128(long value) {
    long rest = value;
    while (rest < -64 || rest > 63) {
      u8((int) rest | 0x80);
      rest >>= 7;
    }
    return u8((int) rest & 0x7f);
  }
}
