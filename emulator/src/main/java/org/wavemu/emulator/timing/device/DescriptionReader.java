package org.wavemu.emulator.timing.device;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.Spelling;

/**
 * Reads a device description. Each line is {@code name TEXT}, {@code base DEVICE}, or a parameter's
 * key, its value and its source.
 */
final class DescriptionReader {
  private static final Pattern SEPARATOR = Pattern.compile("[\\s=]+");

  private final String origin;
  private final Function<String, Gpu> bases;
  private final Map<String, Parameter> parameters = new LinkedHashMap<>();
  private final Map<Parameter, Gpu.Figure> figures = new EnumMap<>(Parameter.class);
  private final Set<String> given = new HashSet<>();
  private String name;

  DescriptionReader(String origin, Function<String, Gpu> bases) {
    this.origin = origin;
    this.bases = bases;
    this.name = origin;
    for (Parameter parameter : Parameter.values()) {
      parameters.put(parameter.key(), parameter);
    }
  }

  /** The words of a line, up to its comment. */
  static List<String> words(String line) {
    int comment = line.indexOf('#');
    return SEPARATOR
        .splitAsStream(comment < 0 ? line : line.substring(0, comment))
        .filter(word -> !word.isEmpty())
        .toList();
  }

  Gpu read(String text) {
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      try {
        readLine(words(lines.get(i)));
      } catch (InputException e) {
        throw new InputException(origin + ":" + (i + 1) + ": " + e.getMessage(), e);
      }
    }
    for (Parameter parameter : Parameter.values()) {
      if (!figures.containsKey(parameter)) {
        throw new InputException(
            "%s: %s is missing; give it, or a line such as 'base mi300a'"
                .formatted(origin, parameter.key()));
      }
    }
    return new Gpu(name, Collections.unmodifiableMap(figures));
  }

  private void readLine(List<String> words) {
    if (words.isEmpty()) {
      return;
    }
    String key = words.getFirst().toLowerCase(Locale.ROOT);
    if (words.size() < 2 || !given.add(key)) {
      throw new InputException(key + (words.size() < 2 ? " has no value" : " is given twice"));
    }
    switch (key) {
      case "name" -> name = from(1, words);
      case "base" -> bases.apply(from(1, words)).figures().forEach(figures::putIfAbsent);
      default -> readFigure(key, words.get(1), from(2, words));
    }
  }

  private void readFigure(String key, String number, String source) {
    Parameter parameter = parameters.get(key);
    if (parameter == null) {
      throw new InputException(
          "unknown parameter '" + key + "'" + Spelling.hint(key, parameters.keySet()));
    }
    double value;
    try {
      value = new BigDecimal(number).doubleValue();
    } catch (NumberFormatException e) {
      throw new InputException(key + ": '" + number + "' is not a number", e);
    }
    Optional<String> objection = parameter.objection(value);
    if (objection.isPresent()) {
      throw new InputException(objection.get() + ", not " + number);
    }
    figures.put(parameter, new Gpu.Figure(value, source));
  }

  private static String from(int first, List<String> words) {
    return String.join(" ", words.subList(first, words.size()));
  }
}
