package org.wavemu.kernels.cases;

import java.math.BigInteger;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseOptions;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.Spelling;
import org.wavemu.kernels.data.ElementType;
import org.wavemu.kernels.data.Elements;

/**
 * A value of a TOML file with its key and place, so that each complaint about it can name both.
 *
 * @param file empty for text that is in no file
 */
record Node(Object value, String key, String file, int line) {
  private static final TomlParseOptions OPTIONS =
      TomlParseOptions.sourceless().withMaxNestingDepth(32);
  private static final Pattern INTEGER =
      Pattern.compile("([+-]?)(?:0[xX]([\\p{XDigit}][\\p{XDigit}_]{0,40})|(\\d[\\d_]{0,40}))");

  static Node parse(String text, String file) {
    TomlParseResult result = parseToml(text, file);
    if (result.hasErrors()) {
      result = parseToml(quoteLargeIntegers(text, result.errors()), file);
    }
    if (result.hasErrors()) {
      TomlParseError first = result.errors().getFirst();
      throw new Node(result, "", file, first.position().line())
          .error(String.valueOf(first.getMessage()));
    }
    return new Node(result, "", file, 1);
  }

  private static TomlParseResult parseToml(String text, String file) {
    try {
      return Toml.parse(text, OPTIONS);
    } catch (NullPointerException e) {
      // tomlj 2.2.0 fails so on an inline table that breaks off after a comma.
      throw new InputException((file.isEmpty() ? "" : file + ": ") + "a { is not closed", e);
    }
  }

  /**
   * TOML's integers end at 2^63, but people write any u64. As strings, they reach {@link #number}.
   */
  private static String quoteLargeIntegers(String text, List<TomlParseError> errors) {
    String[] lines = text.split("\n", -1);
    for (TomlParseError error : errors) {
      int line = error.position().line() - 1;
      if ("Integer is too large".equals(error.getMessage()) && line < lines.length) {
        lines[line] =
            lines[line].replaceAll(
                "(?<=[=\\[,\\s]|^)(0x[\\p{XDigit}_]{16,40}|[\\d_]{19,40})(?=[,\\]}\\s#]|$)",
                "\"$1\"");
      }
    }
    return String.join("\n", lines);
  }

  /** The start of a message about this value. */
  String place() {
    return file.isEmpty() ? "" : file + ":" + line + ": ";
  }

  InputException error(String message) {
    return new InputException(place() + (key.isEmpty() ? "" : key + ": ") + message);
  }

  /** Runs a step that uses this value, and adds the place to its complaint. */
  <T> T blame(Supplier<T> step) {
    try {
      return step.get();
    } catch (InputException | InvalidPathException e) {
      throw error(String.valueOf(e.getMessage()));
    }
  }

  boolean isTable() {
    return value instanceof TomlTable;
  }

  private TomlTable table() {
    if (value instanceof TomlTable table) {
      return table;
    }
    throw error("expected a table, such as { key = value }");
  }

  /** The entries of a table in the order written. */
  Map<String, Node> entries() {
    Map<String, Node> entries = new LinkedHashMap<>();
    for (String name : table().keySet()) {
      entries.put(name, require(name));
    }
    return entries;
  }

  /** Refuses a table that has any other key. */
  Node withKeys(Collection<String> known) {
    for (String name : table().keySet()) {
      if (!known.contains(name)) {
        String hint = Spelling.hint(name, known);
        throw new Node(value, key, file, require(name).line)
            .error(
                "unknown key '"
                    + name
                    + "'"
                    + (hint.isEmpty() ? "; the keys are " + String.join(", ", known) : hint));
      }
    }
    return this;
  }

  Optional<Node> get(String name) {
    Object found = table().get(List.of(name));
    if (found == null) {
      return Optional.empty();
    }
    int at = Objects.requireNonNull(table().inputPositionOf(List.of(name))).line();
    return Optional.of(new Node(found, key.isEmpty() ? name : key + "." + name, file, at));
  }

  boolean has(String name) {
    return table().contains(List.of(name));
  }

  Node require(String name) {
    return get(name).orElseThrow(() -> error("'" + name + "' is missing"));
  }

  /** Which of these keys the table has, if any. It may not have two. */
  Optional<String> oneOf(String... names) {
    List<String> present = new ArrayList<>(List.of(names));
    present.removeIf(name -> !has(name));
    if (present.size() > 1) {
      throw error("give '" + present.get(0) + "' or '" + present.get(1) + "', not both");
    }
    return present.isEmpty() ? Optional.empty() : Optional.of(present.getFirst());
  }

  /** The items of an array. Any other value counts as an array of itself. */
  <T> List<T> list(Function<Node, T> read) {
    if (!(value instanceof TomlArray array)) {
      return List.of(read.apply(this));
    }
    List<T> items = new ArrayList<>(array.size());
    for (int i = 0; i < array.size(); i++) {
      int at = Objects.requireNonNull(array.inputPositionOf(i)).line();
      items.add(read.apply(new Node(array.get(i), key, file, at)));
    }
    return items;
  }

  /** The items of the array under a key, or none if the key is absent. */
  <T> List<T> list(String name, Function<Node, T> read) {
    return get(name).map(node -> node.list(read)).orElse(List.of());
  }

  String string() {
    if (value instanceof String text) {
      return text;
    }
    throw error("expected a string in quotes");
  }

  String word() {
    return string().strip().toLowerCase(Locale.ROOT);
  }

  Path path(Path directory) {
    String name = string();
    return blame(() -> directory.resolve(name));
  }

  boolean bool() {
    if (value instanceof Boolean truth) {
      return truth;
    }
    throw error("expected true or false");
  }

  boolean isNumber() {
    return value instanceof Number
        || value instanceof Boolean
        || (value instanceof String text && INTEGER.matcher(text).matches());
  }

  /** A Long, a BigInteger or a Double. */
  Number number() {
    if (value instanceof Number number) {
      return number;
    }
    if (value instanceof Boolean truth) {
      return truth ? 1L : 0L;
    }
    Matcher digits = INTEGER.matcher(value instanceof String text ? text : "");
    if (!digits.matches()) {
      throw error("expected a number");
    }
    boolean hex = digits.group(2) != null;
    return new BigInteger(
        digits.group(1) + digits.group(hex ? 2 : 3).replace("_", ""), hex ? 16 : 10);
  }

  /** A whole number, which may be written as {@code 2e8}. */
  long integer(long least, long most) {
    Number number = number();
    long whole = number.longValue();
    if ((double) whole != number.doubleValue() || whole < least || whole > most) {
      throw error("expected a whole number from " + least + " to " + most + ", not " + number);
    }
    return whole;
  }

  ElementType type() {
    String name = word();
    return ElementType.find(name)
        .orElseThrow(
            () -> error("unknown type '" + name + "'" + Spelling.hint(name, ElementType.names())));
  }

  long bits(ElementType type) {
    Number number = number();
    return blame(() -> type.encode(number));
  }

  /** The numbers of an array, which may be nested in rows. */
  Elements elements(ElementType type) {
    LongStream.Builder bits = LongStream.builder();
    collect(type, bits);
    return Elements.ofBits(type, bits.build().toArray());
  }

  private void collect(ElementType type, LongStream.Builder bits) {
    if (value instanceof TomlArray) {
      list(Function.identity()).forEach(item -> item.collect(type, bits));
    } else {
      bits.add(bits(type));
    }
  }
}
