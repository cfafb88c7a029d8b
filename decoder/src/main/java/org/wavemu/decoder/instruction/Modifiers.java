package org.wavemu.decoder.instruction;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The immutable values of an instruction's modifiers: a short list of those that are not zero. */
public final class Modifiers {
  public static final Modifiers NONE = new Modifiers(Modifier.SIMM16, 0, null);

  private final Modifier modifier;
  private final int value;
  private final @Nullable Modifiers older;

  private Modifiers(Modifier modifier, int value, @Nullable Modifiers older) {
    this.modifier = modifier;
    this.value = value;
    this.older = older;
  }

  /** The value, or 0 when the instruction has no such modifier. */
  public int get(Modifier wanted) {
    for (Modifiers entry = this; entry != null; entry = entry.older) {
      if (entry.modifier == wanted) {
        return entry.value;
      }
    }
    return 0;
  }

  /** A copy with one value changed. */
  public Modifiers with(Modifier changed, int newValue) {
    return get(changed) == newValue ? this : new Modifiers(changed, newValue, this);
  }

  private Map<Modifier, Integer> toMap() {
    var map = new EnumMap<Modifier, Integer>(Modifier.class);
    for (Modifiers entry = this; entry != null; entry = entry.older) {
      map.putIfAbsent(entry.modifier, entry.value);
    }
    map.values().removeIf(entry -> entry == 0);
    return map;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Modifiers that && toMap().equals(that.toMap());
  }

  @Override
  public int hashCode() {
    return toMap().hashCode();
  }

  @Override
  public String toString() {
    return toMap().toString();
  }
}
