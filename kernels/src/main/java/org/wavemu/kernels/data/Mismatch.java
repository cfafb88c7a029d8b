package org.wavemu.kernels.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.wavemu.decoder.InputException;

/**
 * How two arrays differ.
 *
 * @param differing how many of the {@code total} elements are outside the tolerance
 * @param first the first few of them
 */
public record Mismatch(
    ElementType type, Tolerance tolerance, long total, long differing, List<Element> first) {
  private static final int MOST_LISTED = 5;

  /** One element's index, and its bits in both arrays. */
  public record Element(long index, long actual, long expected) {}

  /** Compares two arrays of one type and length. */
  public static Optional<Mismatch> between(
      Elements actual, Elements expected, Tolerance tolerance) {
    List<Element> first = new ArrayList<>();
    var differing = new long[1];
    forEach(
        actual,
        expected,
        tolerance,
        element -> {
          if (differing[0]++ < MOST_LISTED) {
            first.add(element);
          }
        });
    return first.isEmpty()
        ? Optional.empty()
        : Optional.of(new Mismatch(actual.type(), tolerance, actual.count(), differing[0], first));
  }

  /** Passes on every element that is outside the tolerance, in order. */
  public static void forEach(
      Elements actual, Elements expected, Tolerance tolerance, Consumer<Element> action) {
    ElementType type = actual.type();
    if (type != expected.type() || actual.count() != expected.count()) {
      throw new InputException(
          "%d %s cannot be compared with %d %s"
              .formatted(actual.count(), type, expected.count(), expected.type()));
    }
    actual.forEachPiece((offset, got) -> {
      byte[] wanted = expected.bytes(offset, got.length);
      if (Arrays.equals(got, wanted)) {
        return;
      }
      for (int i = 0; i < got.length / type.bytes(); i++) {
        long a = type.get(got, i);
        long e = type.get(wanted, i);
        if (!tolerance.accepts(type, a, e)) {
          action.accept(new Element(offset / type.bytes() + i, a, e));
        }
      }
    });
  }

  /** A line with the count, then one for each of the first elements. */
  public String describe(String buffer) {
    return describe(buffer, ", expected ");
  }

  /** The same, with {@code versus} between the two values. */
  public String describe(String buffer, String versus) {
    var text = new StringBuilder();
    text.append(
        "%s: %d of %d elements differ (%s, compared %s)"
            .formatted(buffer, differing, total, type, tolerance));
    for (Element element : first) {
      text.append("\n  ").append(buffer).append('[').append(element.index()).append("] = ");
      text.append(show(element.actual())).append(versus).append(show(element.expected()));
      if (type.isFloat()
          && Double.isFinite(type.toDouble(element.actual()))
          && Double.isFinite(type.toDouble(element.expected()))) {
        long distance = type.distance(element.actual(), element.expected());
        text.append(": ").append(Long.toUnsignedString(distance)).append(" ulp apart");
      }
    }
    return text.toString();
  }

  private String show(long bits) {
    return type.format(bits) + " (0x" + HexFormat.of().toHexDigits(bits, type.bytes() * 2) + ")";
  }
}
