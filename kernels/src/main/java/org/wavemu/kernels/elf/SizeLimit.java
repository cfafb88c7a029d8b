package org.wavemu.kernels.elf;

import org.wavemu.decoder.InputException;

/** The limits on what a binary file may ask for. */
public final class SizeLimit {
  /** The most for a file, which is mapped and not read. */
  public static final int FILE_BYTES = Integer.MAX_VALUE;

  /** The most for a decompressed bundle or a loaded image. */
  public static final int MEMORY_BYTES = 1 << 30;

  static final int NAME_BYTES = 1 << 16;

  private SizeLimit() {}

  /** Refuses a size that a file states if it is past the limit, or past half of the heap. */
  public static int check(long size, String what) {
    long limit = Math.min(MEMORY_BYTES, Runtime.getRuntime().maxMemory() / 2);
    if (size < 0 || size > limit) {
      throw new InputException(
          "%s needs %s bytes, and the limit is %d (1 GiB, or half of the Java heap)"
              .formatted(what, Long.toUnsignedString(size), limit));
    }
    return (int) size;
  }

  public static byte[] allocate(long size, String what) {
    return new byte[check(size, what)];
  }
}
