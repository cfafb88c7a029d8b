package org.wavemu.decoder.instruction;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row of {@code layouts.txt}: where an encoding keeps its opcode, operands and modifiers. */
final class Layout {
  /** The most dwords in any instruction. */
  static final int MAX_DWORDS = 5;

  private final String name;
  private final int[] mask;
  private final int[] blank;
  private final Map<String, Field> fields;
  private final Set<String> optional;
  private final boolean secondHalf;
  private Format format = Format.SOPP;
  private int dwords;
  private int longOffset = -1;

  Layout(String name, List<String> items) {
    this.name = name;
    secondHalf = name.endsWith("_Y");
    mask = new int[MAX_DWORDS];
    blank = new int[MAX_DWORDS];
    fields = new LinkedHashMap<>();
    optional = new HashSet<>();
    add(items);
  }

  /** A layout with the items of an overlay laid over it. */
  Layout(String name, Layout base, List<String> items) {
    this.name = name;
    secondHalf = name.endsWith("_Y");
    mask = base.mask.clone();
    blank = base.blank.clone();
    fields = new LinkedHashMap<>(base.fields);
    optional = new HashSet<>(base.optional);
    format = base.format;
    dwords = base.dwords;
    add(items);
  }

  private void add(List<String> items) {
    for (String item : items) {
      int equals = item.indexOf('=');
      if (equals < 0) {
        int slash = item.indexOf('/');
        format = slash == 0 ? format : Format.valueOf(item.substring(0, slash));
        dwords = item.endsWith("/") ? dwords : Integer.parseInt(item.substring(slash + 1));
      } else {
        boolean marked = item.charAt(equals - 1) == '?';
        add(item.substring(0, marked ? equals - 1 : equals), marked, item.substring(equals + 1));
      }
    }
  }

  private void add(String key, boolean marked, String value) {
    if (Character.isDigit(key.charAt(0))) {
      var field = new Field(key);
      field.put(blank, number(value));
      field.put(mask, marked ? 0 : -1);
    } else if (key.equals("long")) {
      longOffset = number(value);
    } else {
      fields.remove(key);
      optional.remove(key);
      if (!value.equals("-")) {
        fields.put(key, new Field(value));
      }
      if (marked) {
        optional.add(key);
      }
    }
  }

  static int number(String text) {
    return text.startsWith("0b") ? Integer.parseInt(text.substring(2), 2) : Integer.decode(text);
  }

  String name() {
    return name;
  }

  /** Whether this is the Y half of a pair. */
  boolean isSecondHalf() {
    return secondHalf;
  }

  Format format() {
    return format;
  }

  int dwords() {
    return dwords;
  }

  /** What to add to an opcode's number to get that of its VOP3 form, or -1. */
  int longOffset() {
    return longOffset;
  }

  /** The names of the fields, modifiers in the order of printing. */
  Set<String> keys() {
    return fields.keySet();
  }

  boolean isOptional(String key) {
    return optional.contains(key);
  }

  @Nullable Field find(String key) {
    return fields.get(key);
  }

  Field field(String key) {
    return Objects.requireNonNull(fields.get(key), key);
  }

  /** An instruction with no field filled in. */
  int[] blank() {
    return blank.clone();
  }

  /** The number of identifying bits; of two layouts that match, the one with more is meant. */
  int specificity() {
    int count = 0;
    for (int word : mask) {
      count += Integer.bitCount(word);
    }
    return count;
  }

  boolean matches(int[] words) {
    for (int i = 0; i < dwords; i++) {
      if (((words[i] ^ blank[i]) & mask[i]) != 0) {
        return false;
      }
    }
    return true;
  }
}
