package org.wavemu.decoder.instruction;

import java.util.Arrays;

/** Some bits of an instruction, joined into one number. {@code layouts.txt} has the notation. */
final class Field {
  /** A run of bits in one dword. With {@code dword} below zero it is the constant {@code flip}. */
  private record Piece(int dword, int shift, int mask, int flip, int position) {}

  private final Piece[] pieces;
  private final int width;

  Field(String notation) {
    String[] parts = notation.replace("v", "'1,").split(",", -1);
    pieces = new Piece[parts.length];
    int position = 0;
    for (int i = parts.length - 1; i >= 0; i--) {
      pieces[i] = piece(parts[i], position);
      position += Integer.bitCount(pieces[i].mask);
    }
    width = position;
  }

  private static Piece piece(String text, int position) {
    if (text.startsWith("'")) {
      int mask = (1 << (text.length() - 1)) - 1;
      return new Piece(-1, 0, mask, Integer.parseInt(text.substring(1), 2), position);
    }
    int inverted = text.startsWith("~") ? 1 : 0;
    int colon = text.indexOf(':');
    int high = Integer.parseInt(text, inverted, colon < 0 ? text.length() : colon, 10);
    int low = colon < 0 ? high : Integer.parseInt(text, colon + 1, text.length(), 10);
    return new Piece(low / 32, low % 32, (1 << (high - low + 1)) - 1, inverted, position);
  }

  int width() {
    return width;
  }

  int get(int[] words) {
    int value = 0;
    for (Piece piece : pieces) {
      int bits = piece.dword < 0 ? 0 : words[piece.dword] >>> piece.shift;
      value |= ((bits ^ piece.flip) & piece.mask) << piece.position;
    }
    return value;
  }

  int getSigned(int[] words) {
    return get(words) << (32 - width) >> (32 - width);
  }

  /** Writes the bits of a value that the field has room for. */
  void put(int[] words, int value) {
    for (Piece piece : pieces) {
      if (piece.dword >= 0) {
        int bits = ((value >>> piece.position) ^ piece.flip) & piece.mask;
        words[piece.dword] &= ~(piece.mask << piece.shift);
        words[piece.dword] |= bits << piece.shift;
      }
    }
  }

  boolean bit(int[] words, int index) {
    return (get(words) >> index & 1) != 0;
  }

  void setBit(int[] words, int index) {
    put(words, get(words) | 1 << index);
  }

  /** Whether {@link #get} can return this value. */
  boolean holds(int value) {
    for (Piece piece : pieces) {
      if (piece.dword < 0 && (value >>> piece.position & piece.mask) != piece.flip) {
        return false;
      }
    }
    return value >>> width == 0;
  }

  boolean hasSameBitsAs(Field other) {
    return Arrays.equals(pieces, other.pieces);
  }
}
