package org.wavemu.emulator.check.definedness;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.wavemu.emulator.lanes.Word;

/** Ors shadows together, which costs nothing if one already holds all that went into the other. */
final class Unions {
  /** For a union, the ids of the shadows that went into it. */
  private final Map<Word, BitSet> parts = new HashMap<>();

  Word of(Word a, Word b) {
    var both = (BitSet) partsOf(a).clone();
    both.or(partsOf(b));
    if (both.equals(partsOf(a)) || both.equals(partsOf(b))) {
      return both.equals(partsOf(a)) ? a : b;
    }
    Word union = a.or(b);
    parts.putIfAbsent(union, both);
    return union;
  }

  private BitSet partsOf(Word shadow) {
    return parts.computeIfAbsent(shadow, Unions::alone);
  }

  private static BitSet alone(Word shadow) {
    var own = new BitSet();
    own.set(shadow.node().id(), !shadow.node().is(0));
    return own;
  }
}
