package org.wavemu.emulator.meaning.alu;

import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.floats.FloatFormat;
import org.wavemu.emulator.lanes.Word;

/** A type as mnemonics spell it: {@code u24}, {@code f16}, {@code bf8}. */
record DataType(Kind kind, int bits) {
  static final DataType U32 = new DataType(Kind.UNSIGNED, 32);

  enum Kind {
    UNSIGNED,
    SIGNED,
    FLOAT,
    /** The float of its size that has the wider exponent. */
    BRAIN_FLOAT
  }

  /** The type that a word of a mnemonic names, or null if it names none. */
  static @Nullable DataType parse(String word) {
    int letters = word.length();
    while (letters > 0 && Character.isDigit(word.charAt(letters - 1))) {
      letters--;
    }
    Kind kind =
        switch (word.substring(0, letters)) {
          case "b", "u" -> Kind.UNSIGNED;
          case "i", "iu" -> Kind.SIGNED;
          case "f", "fp" -> Kind.FLOAT;
          case "bf" -> Kind.BRAIN_FLOAT;
          default -> null;
        };
    return kind == null || letters == word.length()
        ? null
        : new DataType(kind, Integer.parseInt(word.substring(letters)));
  }

  boolean signed() {
    return kind == Kind.SIGNED;
  }

  boolean isFloat() {
    return kind == Kind.FLOAT || kind == Kind.BRAIN_FLOAT;
  }

  /** The format of a float type of at least 16 bits. */
  FloatFormat format() {
    return switch (bits) {
      case 16 -> kind == Kind.FLOAT ? FloatFormat.F16 : FloatFormat.BF16;
      case 32 -> FloatFormat.F32;
      default -> FloatFormat.F64;
    };
  }

  /** The least value of an integer type of at most 32 bits. */
  long min() {
    return signed() ? -1L << (bits - 1) : 0;
  }

  /** The greatest value of an integer type of at most 32 bits. */
  long max() {
    return min() + (1L << bits) - 1;
  }

  /** Element {@code index} of a word that is packed with this type, extended to 32 bits. */
  Word element(Word word, int index) {
    return signed() ? word.signedField(index * bits, bits) : word.field(index * bits, bits);
  }

  /** The value of this narrow type that is nearest to a signed word. */
  Word saturate(Word value) {
    return value.max((int) min()).min((int) max());
  }
}
