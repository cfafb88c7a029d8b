package org.wavemu.kernels.object;

import java.nio.ByteBuffer;

/** An executable section, with its bytes as the file has them. */
public record CodeSection(String name, long address, ByteBuffer bytes) {
  public boolean contains(long place) {
    return address <= place && place < end();
  }

  public long end() {
    return address + bytes.limit();
  }
}
