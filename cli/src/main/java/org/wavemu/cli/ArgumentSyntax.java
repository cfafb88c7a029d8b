package org.wavemu.cli;

import static org.wavemu.kernels.cases.StartingCase.quote;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.kernels.data.ElementType;

/**
 * Translates the short arguments of the command line into a case file's, so that one reader checks
 * both.
 */
final class ArgumentSyntax {
  static final String HELP =
      """
      %nAn ARG is one of these; NAME= before a buffer names it:
        2.5  1000               a scalar of the parameter's type
        f32:2.5  u8:1,2,3,4     a scalar or vector of this type
        x.npy  f32:x.bin        a buffer from a NumPy or a raw file
        f32x1000  u8x32x32      a buffer of zeros, of this length or shape
        f32x64:1.5  i32x3:3,1,2 ... filled with a value, or holding these
        f32x64:iota             ... or 0, 1, 2; also :random, :random=SEED and :undefined
        y  y+16                 the address of a named buffer, or of a byte in it
        local:1024              an OpenCL local pointer to so many bytes
        bytes:0100ff7f          a struct, in hex
        '{struct=["y",{i32=5}]}'  'p={pointers=["y"]}'  any argument or buffer of a case file\
      """;

  private static final Pattern NAMED = Pattern.compile("(?s)([\\p{L}_][\\p{L}\\w]*)=(.+)");
  private static final Pattern SHAPED =
      Pattern.compile("([a-zA-Z0-9]+?)((?:x\\d+){1,64})(?::(.+))?");
  private static final Pattern TYPED = Pattern.compile("([a-zA-Z0-9]+):(.+)");
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?i)[+-]?(0x\\p{XDigit}+|\\d+|(\\d+\\.?\\d*|\\.\\d+)(e[+-]?\\d+)?f?|inf|nan)");

  private final Map<String, String> buffers = new LinkedHashMap<>();
  private final List<String> arguments = new ArrayList<>();

  ArgumentSyntax(List<String> words) {
    for (String word : words) {
      arguments.add(argument(word));
    }
  }

  /** The entries of {@code [buffers]}. */
  String buffers() {
    var text = new StringBuilder();
    buffers.forEach(
        (name, buffer) -> text.append(quote(name)).append(" = ").append(buffer).append('\n'));
    return text.toString();
  }

  /** The value of {@code args}. */
  String arguments() {
    return arguments.toString();
  }

  private String argument(String word) {
    Matcher named = NAMED.matcher(word);
    if (named.matches()) {
      String buffer = named.group(2).startsWith("{") ? named.group(2) : buffer(named.group(2));
      if (buffer == null) {
        throw new InputException("'" + word + "' is no buffer; write one as x.npy or f32x100");
      }
      return declare(named.group(1), buffer);
    }
    if (word.startsWith("{")) {
      return word;
    }
    if (NUMBER.matcher(word).matches()) {
      return number(word);
    }
    String buffer = buffer(word);
    if (buffer != null) {
      return declare("arg" + arguments.size(), buffer);
    }
    Matcher typed = TYPED.matcher(word);
    if (!typed.matches()) {
      return quote(word);
    }
    String value =
        switch (typed.group(1)) {
          case "bytes" -> quote(typed.group(2));
          case "local" -> number(typed.group(2));
          default -> numbers(typed.group(2));
        };
    return "{ " + typed.group(1) + " = " + value + " }";
  }

  private String declare(String name, String buffer) {
    if (buffers.put(name, buffer) != null) {
      throw new InputException("two buffers are named '" + name + "'");
    }
    return quote(name);
  }

  private static @Nullable String buffer(String word) {
    Matcher typed = TYPED.matcher(word);
    if (typed.matches() && ElementType.find(typed.group(1)).isPresent()) {
      return areNumbers(typed.group(2))
          ? null
          : "{ type = %s, file = %s }".formatted(quote(typed.group(1)), quote(typed.group(2)));
    }
    if (word.toLowerCase(Locale.ROOT).endsWith(".npy")) {
      return "{ file = " + quote(word) + " }";
    }
    Matcher shaped = SHAPED.matcher(word);
    if (!shaped.matches() || ElementType.find(shaped.group(1)).isEmpty()) {
      return null;
    }
    String shape = numbers(shaped.group(2).substring(1).replace('x', ','));
    String contents = contents(Objects.requireNonNullElse(shaped.group(3), "0"));
    return "{ type = %s, shape = %s, %s }".formatted(quote(shaped.group(1)), shape, contents);
  }

  private static String contents(String word) {
    return switch (word) {
      case "iota" -> "iota = true";
      case "undefined" -> "fill = \"undefined\"";
      case "random" -> "random = 0";
      case String _ when word.startsWith("random=") ->
          "random = " + number(word.substring("random=".length()));
      case String _ when word.contains(",") -> "values = " + numbers(word);
      default -> "fill = " + number(word);
    };
  }

  static boolean areNumbers(String list) {
    return Stream.of(list.split(",", -1)).allMatch(word -> NUMBER.matcher(word.strip()).matches());
  }

  static String numbers(String list) {
    return Stream.of(list.split(",", -1)).map(ArgumentSyntax::number).toList().toString();
  }

  /** A number as C spells it, as TOML does. Integers are quoted, since TOML's end at 2^63. */
  static String number(String word) {
    String text = word.strip().toLowerCase(Locale.ROOT);
    if (!NUMBER.matcher(text).matches()) {
      throw new InputException("'" + word + "' is not a number");
    }
    if (text.matches("[+-]?(0x.*|\\d+)")) {
      return quote(text);
    }
    return text.contains("n")
        ? text
        : ElementType.F64.format(ElementType.F64.encode(Double.valueOf(text)));
  }
}
