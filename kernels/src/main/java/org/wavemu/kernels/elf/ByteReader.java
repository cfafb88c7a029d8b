package org.wavemu.kernels.elf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.wavemu.decoder.InputException;

/** A cursor over little-endian bytes that nobody vouches for. Leaving them is the input's fault. */
public final class ByteReader {
  private final ByteBuffer bytes;
  private final String origin;

  /** Reads the remaining bytes of a buffer; {@code origin} names them in errors. */
  public ByteReader(ByteBuffer bytes, String origin) {
    this.bytes = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
    this.origin = origin;
  }

  public String origin() {
    return origin;
  }

  public InputException error(String cause) {
    return new InputException(origin + ": " + cause);
  }

  public int size() {
    return bytes.limit();
  }

  public int position() {
    return bytes.position();
  }

  public boolean hasRemaining() {
    return bytes.hasRemaining();
  }

  /** All the bytes, wherever the cursor is. */
  public ByteBuffer buffer() {
    return bytes.slice(0, size()).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** A copy of all the bytes, wherever the cursor is. */
  public byte[] toArray() {
    byte[] copy = SizeLimit.allocate(size(), origin);
    bytes.get(0, copy);
    return copy;
  }

  /** A new cursor over a part of the bytes. */
  public ByteReader slice(long offset, long length) {
    check(offset, length);
    return new ByteReader(bytes.slice((int) offset, (int) length), origin);
  }

  /** A new cursor over the bytes from an offset to the end. */
  public ByteReader from(long offset) {
    return slice(offset, size() - offset);
  }

  /** Moves past the next bytes, and gives a new cursor over them. */
  public ByteReader take(long length) {
    return slice(advance(length), length);
  }

  public void skip(long length) {
    advance(length);
  }

  public boolean startsWith(String magic) {
    for (int i = 0; i < magic.length(); i++) {
      if (i >= size() || bytes.get(i) != magic.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  public int u8() {
    return bytes.get(advance(1)) & 0xff;
  }

  public int u16() {
    return bytes.getShort(advance(2)) & 0xffff;
  }

  public int i32() {
    return bytes.getInt(advance(4));
  }

  public long u32() {
    return Integer.toUnsignedLong(i32());
  }

  public long i64() {
    return bytes.getLong(advance(8));
  }

  public long unsignedLeb128() {
    return leb128(false);
  }

  public long signedLeb128() {
    return leb128(true);
  }

  private long leb128(boolean signed) {
    long value = 0;
    int shift = 0;
    int part;
    do {
      part = u8();
      value |= (long) (part & 0x7f) << shift;
      shift += 7;
    } while (part >= 0x80);
    return signed && shift < 64 ? value << (64 - shift) >> (64 - shift) : value;
  }

  /** A zero-terminated name. */
  public String name() {
    int start = position();
    int end = start;
    while (end < size() && bytes.get(end) != 0) {
      end++;
    }
    if (end - start > SizeLimit.NAME_BYTES) {
      throw error("a name is longer than the limit of " + SizeLimit.NAME_BYTES + " bytes");
    }
    skip(end - start + 1L);
    byte[] name = new byte[end - start];
    bytes.get(start, name);
    return printable(new String(name, UTF_8));
  }

  /** A name from a file, with the control characters that could drive a terminal replaced. */
  public static String printable(String name) {
    char[] letters = name.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      if (Character.isISOControl(letters[i])) {
        letters[i] = '?';
      }
    }
    return new String(letters);
  }

  private int advance(long length) {
    int start = position();
    check(start, length);
    bytes.position(start + (int) length);
    return start;
  }

  private void check(long offset, long length) {
    if (offset < 0 || length < 0 || offset > size() || length > size() - offset) {
      throw error(
          "truncated or damaged: it refers to %s bytes at offset %s of a part that has %d"
              .formatted(Long.toUnsignedString(length), Long.toUnsignedString(offset), size()));
    }
  }
}
