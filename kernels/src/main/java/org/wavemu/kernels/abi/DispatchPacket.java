package org.wavemu.kernels.abi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** HSA's kernel dispatch packet, from which a kernel can read the sizes of its grid. */
public final class DispatchPacket {
  public static final int BYTES = 64;

  /** A kernel dispatch with the barrier bit, and with fences at system scope before and after. */
  private static final short HEADER = 2 | 1 << 8 | 2 << 9 | 2 << 11;

  private DispatchPacket() {}

  /**
   * The packet of one launch.
   *
   * @param scratchBytes for one work-item
   * @param ldsBytes for one work-group
   */
  public static byte[] encode(
      Grid grid, int scratchBytes, int ldsBytes, long descriptorAddress, long kernargAddress) {
    ByteBuffer packet = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
    packet.putShort(HEADER).putShort((short) grid.dimensions());
    for (int axis = 0; axis < 3; axis++) {
      packet.putShort(4 + 2 * axis, (short) grid.local(axis));
      packet.putInt(12 + 4 * axis, (int) grid.global(axis));
    }
    packet.position(24);
    packet.putInt(scratchBytes).putInt(ldsBytes).putLong(descriptorAddress).putLong(kernargAddress);
    return packet.array();
  }
}
