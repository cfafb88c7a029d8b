package org.wavemu.kernels.elf;

/** A place to patch with a symbol's address. {@code symbol} is an index into the symbol table. */
public record Relocation(long offset, Type type, int symbol, long addend) {

  /** AMDGPU's relocations. */
  public enum Type {
    NONE(0, 0),
    ABS32_LO(1, 4),
    ABS32_HI(2, 4),
    ABS64(3, 8),
    REL32(4, 4),
    REL64(5, 8),
    ABS32(6, 4),
    GOTPCREL(7, 4),
    GOTPCREL32_LO(8, 4),
    GOTPCREL32_HI(9, 4),
    REL32_LO(10, 4),
    REL32_HI(11, 4),
    RELATIVE64(13, 8),
    /** The offset of a branch, in dwords from the next instruction. */
    REL16(14, 2);

    final int number;
    private final int bytes;

    Type(int number, int bytes) {
      this.number = number;
      this.bytes = bytes;
    }

    static Type numbered(int number, ByteReader source) {
      for (Type type : values()) {
        if (type.number == number) {
          return type;
        }
      }
      throw source.error("unknown relocation type " + number);
    }

    /** The width of the patched field. */
    public int bytes() {
      return bytes;
    }

    /** Whether it refers to a slot that holds the symbol's address, and not to the symbol. */
    public boolean usesGlobalOffsetTable() {
      return this == GOTPCREL || this == GOTPCREL32_LO || this == GOTPCREL32_HI;
    }

    /** Whether it stays the same wherever the field and its destination are loaded together. */
    public boolean isRelative() {
      return this == REL32
          || this == REL64
          || this == REL32_LO
          || this == REL32_HI
          || this == REL16;
    }

    /** What the field at {@code place} must hold to refer to {@code destination}. */
    public long value(long destination, long place) {
      return switch (this) {
        case NONE, ABS32_LO, ABS32, ABS64, RELATIVE64 -> destination;
        case ABS32_HI -> destination >>> 32;
        case REL32, REL64, REL32_LO, GOTPCREL, GOTPCREL32_LO -> destination - place;
        case REL32_HI, GOTPCREL32_HI -> (destination - place) >>> 32;
        case REL16 -> (destination - place - 4) / 4;
      };
    }
  }
}
