package org.wavemu.emulator.lowering;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The meanings of a family of instructions, by their names on all generations. */
public final class MeaningTable {
  private final Map<String, Meaning> meanings = new HashMap<>();

  /** Gives a meaning to each of the names, which spaces separate. */
  public void define(String names, Meaning meaning) {
    for (String name : names.split(" ", -1)) {
      if (meanings.put(name, meaning) != null) {
        throw new IllegalArgumentException(name + " has two meanings");
      }
    }
  }

  public @Nullable Meaning find(String name) {
    return meanings.get(name);
  }
}
