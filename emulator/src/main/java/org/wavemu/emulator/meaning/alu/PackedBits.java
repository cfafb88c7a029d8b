package org.wavemu.emulator.meaning.alu;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.wavemu.emulator.lanes.Word;

/** Elements of up to 32 bits that lie side by side in dwords, and may straddle two. */
final class PackedBits {
  private PackedBits() {}

  static List<Word> pack(int bits, List<Word> elements) {
    Word zero = elements.getFirst().constant(0);
    var dwords =
        new ArrayList<>(Collections.nCopies(Math.ceilDiv(bits * elements.size(), 32), zero));
    for (int i = 0; i < elements.size(); i++) {
      Word element = elements.get(i).field(0, bits);
      int dword = i * bits / 32;
      int offset = i * bits % 32;
      dwords.set(dword, dwords.get(dword).or(element.shiftLeft(offset)));
      if (offset + bits > 32) {
        dwords.set(dword + 1, element.shiftRight(32 - offset));
      }
    }
    return dwords;
  }

  /** The first {@code count} elements, zero-extended. */
  static List<Word> unpack(int bits, int count, List<Word> dwords) {
    var elements = new ArrayList<Word>(count);
    for (int i = 0; i < count; i++) {
      int dword = i * bits / 32;
      int offset = i * bits % 32;
      Word element = dwords.get(dword).shiftRight(offset);
      if (offset + bits > 32) {
        element = element.or(dwords.get(dword + 1).shiftLeft(32 - offset));
      }
      elements.add(element.field(0, bits));
    }
    return elements;
  }
}
