package org.wavemu.kernels.elf;

import io.airlift.compress.v3.MalformedInputException;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** The methods with which LLVM compresses bundles and debug sections. */
public enum Compression {
  ZLIB,
  ZSTD;

  /** The method with a number, counted from zero. */
  public static Compression numbered(int number, ByteReader source) {
    if (number < 0 || number >= values().length) {
      throw source.error("unknown compression method; zlib and zstd are supported");
    }
    return values()[number];
  }

  /** Decompresses data that claims to come to {@code size} bytes. */
  public ByteReader expand(ByteReader packed, long size) {
    byte[] input = packed.toArray();
    byte[] output = SizeLimit.allocate(size, packed.origin() + ": decompressing it");
    int length;
    try {
      length =
          this == ZLIB
              ? inflate(input, output)
              : ZstdDecompressor.create()
                  .decompress(input, 0, input.length, output, 0, output.length);
    } catch (DataFormatException | IllegalArgumentException | MalformedInputException e) {
      throw packed.error("its compressed data is damaged: " + e.getMessage());
    }
    if (length != size) {
      throw packed.error("its compressed data comes to " + length + " bytes, not " + size);
    }
    return new ByteReader(ByteBuffer.wrap(output), packed.origin());
  }

  private static int inflate(byte[] input, byte[] output) throws DataFormatException {
    try (var inflater = new Inflater()) {
      inflater.setInput(input);
      return inflater.inflate(output);
    }
  }
}
