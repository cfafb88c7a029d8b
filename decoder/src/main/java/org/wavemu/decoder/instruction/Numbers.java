package org.wavemu.decoder.instruction;

/** The notations that write a number as a number. */
final class Numbers {
  private Numbers() {}

  /** Decimal up to {@code mostInDecimal}, and hexadecimal above it. */
  record Ranged(int least, int most, int mostInDecimal) implements Notation {
    @Override
    public void print(int value, StringBuilder text) {
      if (value <= mostInDecimal) {
        text.append(value);
      } else {
        Constants.printHex(value, text);
      }
    }

    @Override
    public int parse(Cursor text) {
      return text.integer(least, most);
    }
  }

  /**
   * A list of bits, such as {@code [0,1,1]}.
   *
   * @param places for each place, the digit of the bit that it shows, or {@code _} for none
   */
  record BitList(String places) implements Notation {
    /** The bits that the list shows. */
    int mask() {
      return scatter(-1);
    }

    private int scatter(int entries) {
      int value = 0;
      for (int i = 0; i < places.length(); i++) {
        value |= places.charAt(i) == '_' ? 0 : (entries >> i & 1) << (places.charAt(i) - '0');
      }
      return value;
    }

    @Override
    public void print(int value, StringBuilder text) {
      for (int i = 0; i < places.length(); i++) {
        int bit = places.charAt(i) == '_' ? 0 : value >> (places.charAt(i) - '0') & 1;
        text.append(i == 0 ? '[' : ',').append(bit);
      }
      text.append(']');
    }

    @Override
    public int parse(Cursor text) {
      return scatter(text.packedList(1, 4, 1));
    }
  }

  /** A list of small numbers, the first in the lowest bits. */
  record PackedList(int count, int bitsEach) implements Notation {
    @Override
    public void print(int value, StringBuilder text) {
      for (int i = 0; i < count; i++) {
        text.append(i == 0 ? '[' : ',').append(value >> (i * bitsEach) & ((1 << bitsEach) - 1));
      }
      text.append(']');
    }

    @Override
    public int parse(Cursor text) {
      return text.packedList(count, count, bitsEach);
    }
  }
}
