package org.wavemu.cli.debug;

import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wavemu.decoder.InputException;
import org.wavemu.kernels.data.ElementType;

/**
 * What follows the slash of {@code print/f16} or {@code x/8x}: a count, then a type or gdb's
 * letter.
 *
 * @param count 0 if none was given
 */
public record Format(int count, String style) {
  /** Hexadecimal for registers, and its own type for a buffer. */
  public static final Format DEFAULT = new Format(0, "");

  private static final Pattern SYNTAX = Pattern.compile("(\\d{0,5})(.*)");
  private static final List<String> LETTERS = List.of("", "x", "d", "u", "f", "t");

  static Format parse(String text) {
    Matcher parts = SYNTAX.matcher(text);
    if (!parts.matches()
        || !(LETTERS.contains(parts.group(2)) || ElementType.find(parts.group(2)).isPresent())) {
      throw new InputException(
          "unknown format '"
              + text
              + "'; there are x, d, u, f, t and "
              + String.join(", ", ElementType.names()));
    }
    return new Format(
        parts.group(1).isEmpty() ? 0 : Integer.parseInt(parts.group(1)), parts.group(2));
  }

  /** The type that elements of memory are read as. */
  ElementType typeOr(ElementType own) {
    return ElementType.find(style).orElse(own);
  }

  /** A value of so many bytes. A narrower type gives its parts, the lowest first. */
  public String show(long bits, int bytes) {
    if (style.isEmpty() || style.equals("x")) {
      return ("0x%0" + 2 * bytes + "x").formatted(bits);
    } else if (style.equals("t")) {
      return ("%" + 8 * bytes + "s").formatted(Long.toBinaryString(bits)).replace(' ', '0');
    }
    String name = LETTERS.contains(style) ? style.replace('d', 'i') + 8 * bytes : style;
    ElementType type =
        ElementType.find(name)
            .filter(found -> found.bytes() <= bytes)
            .orElseThrow(() -> new InputException(bytes + " bytes cannot be shown as " + style));
    var parts =
        new StringJoiner(", ", type.bytes() < bytes ? "{" : "", type.bytes() < bytes ? "}" : "");
    for (int offset = 0; offset < bytes; offset += type.bytes()) {
      parts.add(type.format((bits >>> (8 * offset)) & (-1L >>> (64 - 8 * type.bytes()))));
    }
    return parts.toString();
  }
}
