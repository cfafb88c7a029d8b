package org.wavemu.cli;

import com.google.gson.GsonBuilder;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Named values in order, which print either as JSON or as an indented list for people. */
final class Facts {
  private static final int VALUE_COLUMN = 32;

  private final Map<String, Object> values = new LinkedHashMap<>();

  /** Adds a number, a string, a boolean, more facts, or a list of any of these. */
  Facts with(String key, Object value) {
    values.put(key, unwrap(value));
    return this;
  }

  private static Object unwrap(Object value) {
    return switch (value) {
      case Facts facts -> facts.values;
      case List<?> list -> list.stream().map(Facts::unwrap).toList();
      default -> value;
    };
  }

  static void print(List<Facts> all, boolean json, PrintWriter out) {
    if (json) {
      out.println(
          new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(unwrap(all)));
      return;
    }
    for (Facts facts : all) {
      facts.values.forEach((key, value) -> out.println(line(key.replace('_', ' '), value)));
      out.println();
    }
  }

  private static String line(String label, Object value) {
    if (value instanceof List<?> list && !list.isEmpty() && list.getFirst() instanceof Map) {
      return list.stream().map(item -> line(label, item)).collect(Collectors.joining("\n"));
    }
    return label + " ".repeat(Math.max(1, VALUE_COLUMN - label.length())) + text(value);
  }

  private static String text(Object value) {
    return switch (value) {
      case List<?> list when list.isEmpty() -> "none";
      case List<?> list -> list.stream().map(Facts::text).collect(Collectors.joining(", "));
      case Map<?, ?> map ->
          text(map.entrySet().stream()
                  .map(each -> each.getKey() + " " + text(each.getValue()))
                  .toList())
              .replace('_', ' ');
      default -> value.toString();
    };
  }
}
