package org.wavemu.decoder.instruction;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.Spelling;

/** A notation that has a name for some numbers, and writes the others in decimal. */
final class Names implements Notation {
  private final Map<Integer, String> names;

  Names(Map<Integer, String> names) {
    this.names = names;
  }

  /** Names for 0, 1 and so on: a prefix and then each of some words. */
  static Names counting(String prefix, String words) {
    Map<Integer, String> names = new TreeMap<>();
    for (String word : Table.split(words, ' ')) {
      names.put(names.size(), prefix.concat(word));
    }
    return new Names(names);
  }

  @Nullable String name(int value) {
    return names.get(value);
  }

  /** The number with this name, or -1. */
  int value(String name) {
    for (var entry : names.entrySet()) {
      if (entry.getValue().equals(name)) {
        return entry.getKey();
      }
    }
    return -1;
  }

  @Override
  public void print(int value, StringBuilder text) {
    String name = names.get(value);
    text.append(name == null ? Integer.toString(value) : name);
  }

  @Override
  public int parse(Cursor text) {
    String word = text.peekWord();
    int value = value(word);
    if (value < 0) {
      throw text.error("'" + word + "' means nothing here" + Spelling.hint(word, names.values()));
    }
    text.word();
    return value;
  }

  /** Reads a name, or else a number up to a bound. */
  int parseOrNumber(Cursor text, int most) {
    String word = text.peekWord();
    boolean named = !word.isEmpty() && Character.isUpperCase(word.charAt(0)) && word.contains("_");
    return named || value(word) >= 0 ? parse(text) : text.integer(0, most);
  }

  @Override
  public boolean isLegal(int value) {
    return names.containsKey(value);
  }
}
