package org.wavemu.kernels.abi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** What a caller passes for one argument of a kernel. */
public sealed interface ArgumentValue {

  /** A scalar, vector or struct passed by value. */
  final class Bytes implements ArgumentValue {
    private final byte[] bytes;
    private final int alignment;

    private Bytes(byte[] bytes, int alignment) {
      this.bytes = bytes.clone();
      this.alignment = alignment;
    }

    public byte[] bytes() {
      return bytes.clone();
    }

    public int alignment() {
      return alignment;
    }
  }

  /** The address of device memory. */
  record Pointer(long address) implements ArgumentValue {}

  /** An OpenCL {@code local} pointer to this many bytes of LDS. */
  record Local(int size) implements ArgumentValue {}

  /** Little-endian bytes. The alignment counts only for a kernel without metadata. */
  static ArgumentValue bytes(byte[] bytes, int alignment) {
    return new Bytes(bytes, Math.max(1, alignment));
  }

  /** The low {@code size} bytes of {@code bits}. */
  static ArgumentValue scalar(long bits, int size) {
    byte[] all = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(bits).array();
    return bytes(Arrays.copyOf(all, size), size);
  }

  static ArgumentValue of(int value) {
    return scalar(value, Integer.BYTES);
  }

  static ArgumentValue of(float value) {
    return of(Float.floatToRawIntBits(value));
  }

  static ArgumentValue pointer(long address) {
    return new Pointer(address);
  }

  static ArgumentValue local(int size) {
    return new Local(size);
  }
}
