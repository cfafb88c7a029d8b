package org.wavemu.memory.descriptor;

import java.util.Arrays;

/**
 * The elements that a gfx12.5 tensor descriptor copies between memory and LDS, numbered in their
 * order in LDS. The tile has up to five dimensions, and may be repeated or gather its rows.
 */
public final class TensorTile {
  /** The descriptor's four groups have this many dwords together. */
  public static final int DWORDS = 20;

  private static final int GROUP_1 = 128;
  private static final int GROUP_2 = 384;
  private static final int GROUP_3 = 512;
  private static final int DIMENSIONS = 5;
  private static final int MOST_GATHERED_BITS = 256;

  private final int[] words;
  private final boolean gathers;
  private final boolean repeats;
  private final long[] tile;
  private final long[] tensor;
  private final long[] strides;
  private final int rank;
  private final long elementsInTile;
  private final long elements;

  /** The tile of a descriptor whose unused groups are zero. */
  public TensorTile(int[] descriptor) {
    words = descriptor.clone();
    gathers = field(31, 1) != 0;
    repeats = field(GROUP_1 + 19, 1) != 0 && !gathers;
    tile = fields(16, GROUP_1 + 112, GROUP_1 + 128, GROUP_1 + 144, GROUP_2 + 112, GROUP_3 + 80);
    tensor = fields(32, GROUP_1 + 48, GROUP_1 + 80, GROUP_2, GROUP_2 + 32, GROUP_3 + 48);
    strides = fields(48, 0, GROUP_1 + 160, GROUP_1 + 208, GROUP_2 + 64, GROUP_3);
    strides[0] = 1;
    if (gathers) {
      tile[1] = Math.min(tile[1], MOST_GATHERED_BITS / rowIndexBits());
    }

    int used = gathers ? 2 : repeats ? 3 : DIMENSIONS;
    while (!gathers && used > 1 && tile[used - 1] == 0) {
      used--;
    }
    rank = used;
    double count = 1;
    for (int dimension = 0; dimension < rank; dimension++) {
      count *= (double) tile[dimension];
    }
    elementsInTile = (long) count;
    // A repeated tile has its count and increments in the place of the fourth dimension.
    elements = field(0, 2) == 0 ? 0 : (long) (repeats ? count * (double) (tile[3] + 1) : count);
  }

  /** How many elements are copied. */
  public long elements() {
    return elements;
  }

  /** 1, 2, 4 or 8. */
  public int elementBytes() {
    return 1 << field(GROUP_1 + 16, 2);
  }

  /** An element's device address, or -1 if it lies outside the tensor. */
  public long address(long element) {
    long rest = element % elementsInTile;
    long skipped = repeats ? element / elementsInTile * strides[3] : 0;
    long offset = skipped;
    for (int dimension = 0; dimension < rank; dimension++) {
      long coordinate = rest % tile[dimension];
      rest /= tile[dimension];
      if (gathers && dimension == 1) {
        coordinate = field(GROUP_2 + (int) coordinate * rowIndexBits(), rowIndexBits());
      }
      if (coordinate + coordinateOf(skipped, dimension) >= tensor[dimension]) {
        return -1;
      }
      offset += coordinate * strides[dimension];
    }
    return field(64, 57) + offset * elementBytes();
  }

  /** An element's address in LDS. Only a load leaves the descriptor's padding. */
  public int ldsAddress(long element, boolean loads) {
    long repeated = repeats ? element / elementsInTile * tensor[3] : 0;
    long offset = (repeated + element % elementsInTile) * elementBytes();
    if (loads && field(GROUP_1 + 20, 1) != 0) {
      long interval = 8L << field(GROUP_1 + 22, 3);
      offset += offset / interval * 4 * (field(GROUP_1 + 25, 7) + 1);
    }
    return (int) (field(32, 32) + offset);
  }

  /** The LDS address of the barrier to arrive at afterwards, or -1 for none. */
  public int barrier() {
    boolean arrives = field(0, 2) != 0 && field(GROUP_1 + 18, 1) != 0;
    return arrives ? 8 * (int) field(GROUP_1 + 32, 16) : -1;
  }

  /** One coordinate of the element that lies this many elements into the tensor. */
  private long coordinateOf(long offset, int dimension) {
    long rest = offset;
    for (int outer = rank - 1; outer > dimension && rest != 0; outer--) {
      rest %= Math.max(1, strides[outer]);
    }
    return rest == 0 ? 0 : rest / Math.max(1, strides[dimension]);
  }

  private int rowIndexBits() {
    return 16 << field(30, 1);
  }

  private long[] fields(int width, int... positions) {
    return Arrays.stream(positions).mapToLong(position -> field(position, width)).toArray();
  }

  /** No field spans more than two dwords. */
  private long field(int position, int width) {
    int word = position / 32;
    long next = word + 1 < DWORDS ? words[word + 1] : 0;
    return (next << 32 | Integer.toUnsignedLong(words[word])) >>> (position % 32)
        & ((1L << width) - 1);
  }
}
