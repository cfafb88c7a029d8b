package org.wavemu.emulator.access;

/**
 * The places of an access's dwords. Up to four are fields, which the JIT takes for constants as it
 * would not the elements of an array.
 */
record Rows(int count, int first, int second, int third, int fourth) {
  static Rows of(int[] places) {
    int last = places.length - 1;
    return new Rows(
        places.length,
        places[0],
        places[Math.min(1, last)],
        places[Math.min(2, last)],
        places[Math.min(3, last)]);
  }
}
