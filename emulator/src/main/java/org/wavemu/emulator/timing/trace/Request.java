package org.wavemu.emulator.timing.trace;

/**
 * One access of a wave as a trace holds it: a header packed in a {@code long}, followed by the
 * cache lines that it touches.
 */
public final class Request {
  /** Where it goes. */
  public enum Kind {
    LOAD,
    /** A load that must not be served by the unit's own cache. */
    COHERENT_LOAD,
    STORE,
    ATOMIC,
    SCALAR,
    LDS;

    /** Its place in an array with an entry for each. */
    @SuppressWarnings("EnumOrdinal")
    int index() {
      return ordinal();
    }
  }

  private static final Kind[] KINDS = Kind.values();
  private static final int BITS = 12;
  private static final int MOST = (1 << BITS) - 1;

  private Request() {}

  static long header(int position, Kind kind, int lines, int cycles, int least) {
    return position
        | (long) kind.index() << BITS
        | (long) lines << (2 * BITS)
        | (long) Math.min(cycles, MOST) << (3 * BITS)
        | (long) least << (4 * BITS);
  }

  /** The place of its instruction in the block. */
  static int position(long header) {
    return field(header, 0);
  }

  public static Kind kind(long header) {
    return KINDS[field(header, 1)];
  }

  /** How many lines follow. */
  public static int lines(long header) {
    return field(header, 2);
  }

  /** How long the vector cache or the LDS takes to work through the lanes. */
  public static int cycles(long header) {
    return field(header, 3);
  }

  /** With the best addresses for as many bytes: the lines, or in LDS the cycles. */
  public static int least(long header) {
    return field(header, 4);
  }

  static long entry(long line, boolean fresh) {
    return line << 1 | (fresh ? 1 : 0);
  }

  public static long line(long entry) {
    return entry >>> 1;
  }

  /** Whether this is the first time that this instruction touches the line in this group. */
  public static boolean isFresh(long entry) {
    return (entry & 1) != 0;
  }

  private static int field(long header, int index) {
    return (int) (header >>> (index * BITS)) & MOST;
  }
}
