package org.wavemu.kernels.assembly;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The symbols of an assembly file, in the order they were first named. */
final class SymbolTable {
  private final Map<String, SymbolEntry> byName = new LinkedHashMap<>();

  /** Labels such as {@code 1:} may repeat; {@code 1b} is the last of them, {@code 1f} the next. */
  private final Map<String, SymbolEntry> numbered = new HashMap<>();

  SymbolEntry get(String name) {
    return byName.computeIfAbsent(name, SymbolEntry::new);
  }

  Collection<SymbolEntry> all() {
    return byName.values();
  }

  /** The symbol that a label with this name defines. */
  SymbolEntry forLabel(String name) {
    if (!Character.isDigit(name.charAt(0))) {
      return get(name);
    }
    SymbolEntry label = numbered(name + "f");
    numbered.remove(name + "f");
    numbered.put(name + "b", label);
    return label;
  }

  static boolean isNumberedReference(String word) {
    return (word.endsWith("b") || word.endsWith("f"))
        && word.chars().limit(word.length() - 1L).allMatch(Character::isDigit);
  }

  SymbolEntry numbered(String reference) {
    return numbered.computeIfAbsent(reference, SymbolEntry::new);
  }
}
