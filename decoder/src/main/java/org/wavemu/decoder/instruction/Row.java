package org.wavemu.decoder.instruction;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row of an opcode table, with the changes of one instruction set and its ancestors applied. */
record Row(
    String name,
    String mnemonic,
    String layout,
    int number,
    String signature,
    List<String> traits) {

  /** The row as it stands at the end of a lineage, or null if the instruction is absent there. */
  static @Nullable Row parse(String line, Set<String> lineage) {
    List<String> words = new ArrayList<>();
    // Sets are listed after their ancestors, so one pass applies the changes in order.
    for (int bar = line.indexOf('|'), next; bar >= 0; bar = next) {
      next = line.indexOf('|', bar + 1);
      int space = line.indexOf(' ', bar + 2);
      if (lineage.contains(line.substring(bar + 2, space))) {
        String changes = line.substring(space + 1, next < 0 ? line.length() : next - 1);
        if (changes.equals("-")) {
          words.clear();
        } else {
          words.addAll(Table.split(changes, ' '));
        }
      }
    }
    return words.isEmpty() ? null : of(line.substring(0, line.indexOf(' ')), words);
  }

  private static Row of(String name, List<String> words) {
    String mnemonic = name;
    String layout = "";
    String signature = "";
    String number = "";
    List<String> traits = new ArrayList<>();
    for (String word : words) {
      char first = word.charAt(0);
      if (first == '+') {
        traits.add(word.substring(1));
      } else if (first == '-') {
        traits.remove(word.substring(1));
      } else if (first == '0') {
        number = word;
      } else if (first >= 'A' && first <= 'Z') {
        layout = word;
      } else if (word.indexOf('<') >= 0) {
        signature = word;
      } else {
        mnemonic = word;
      }
    }
    int value = Integer.parseInt(number, 2, number.length(), 16);
    return new Row(name, mnemonic, layout, value, signature, traits);
  }

  boolean has(String trait) {
    return traits.contains(trait);
  }

  /** What follows the colon in a trait such as {@code op_sel:013}, or null without that trait. */
  @Nullable String detail(String key) {
    for (String trait : traits) {
      if (trait.startsWith(key) && trait.startsWith(":", key.length())) {
        return trait.substring(key.length() + 1);
      }
    }
    return null;
  }
}
