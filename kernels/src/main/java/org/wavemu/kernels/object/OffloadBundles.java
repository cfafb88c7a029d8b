package org.wavemu.kernels.object;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.wavemu.kernels.elf.ByteReader;
import org.wavemu.kernels.elf.Compression;

/** Clang's offload bundles, plain or compressed, which hold one code object for each target. */
final class OffloadBundles {
  private static final String PLAIN = "__CLANG_OFFLOAD_BUNDLE__";
  private static final String COMPRESSED = "CCOB";
  private static final int HASH_BYTES = 8;

  /** A device's part of a bundle, with a target id such as {@code gfx90a:xnack+}. */
  record Entry(String targetId, ByteReader contents) {}

  private OffloadBundles() {}

  static boolean matches(ByteReader bytes) {
    return bytes.startsWith(PLAIN) || bytes.startsWith(COMPRESSED);
  }

  /**
   * Visits the bundles that follow each other with padding between them, as a host library has one
   * for each source file. Only one at a time is decompressed.
   */
  static void forEach(ByteReader bytes, Consumer<List<Entry>> visitor) {
    ByteReader rest = bytes;
    while (matches(rest)) {
      List<Entry> entries = new ArrayList<>();
      long end = rest.startsWith(PLAIN) ? readPlain(rest, entries) : readCompressed(rest, entries);
      visitor.accept(entries);
      rest = pastPadding(rest.from(end));
    }
  }

  private static ByteReader pastPadding(ByteReader bytes) {
    while (bytes.hasRemaining()) {
      if (bytes.u8() != 0) {
        return bytes.from(bytes.position() - 1);
      }
    }
    return bytes.from(bytes.size());
  }

  /** Adds a bundle's entries for AMD GPUs, and returns its size. */
  private static long readPlain(ByteReader bundle, List<Entry> entries) {
    ByteReader header = bundle.from(0);
    header.skip(PLAIN.length());
    long end = 0;
    for (long left = header.i64(); left != 0; left--) {
      long offset = header.i64();
      ByteReader contents = bundle.slice(offset, header.i64());
      String id = ByteReader.printable(new String(header.take(header.i64()).toArray(), UTF_8));
      int processor = id.indexOf("-gfx");
      if (processor >= 0 && contents.size() > 0) {
        entries.add(new Entry(id.substring(processor + 1), contents));
      }
      end = Math.max(end, offset + contents.size());
    }
    return Math.max(end, header.position());
  }

  private static long readCompressed(ByteReader bundle, List<Entry> entries) {
    ByteReader header = bundle.from(0);
    header.skip(COMPRESSED.length());
    int version = header.u16();
    Compression method = Compression.numbered(header.u16(), bundle);
    long size =
        switch (version) {
          case 1 -> bundle.size();
          case 2 -> header.u32();
          case 3 -> header.i64();
          default -> throw bundle.error("a compressed bundle of the unknown version " + version);
        };
    long expandedSize = version == 3 ? header.i64() : header.u32();
    header.skip(HASH_BYTES);
    ByteReader plain = method.expand(header.take(size - header.position()), expandedSize);
    if (!plain.startsWith(PLAIN)) {
      throw bundle.error("its compressed data is not an offload bundle");
    }
    readPlain(plain, entries);
    return size;
  }
}
