package org.wavemu.kernels.cases;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wavemu.decoder.Spelling;
import org.wavemu.kernels.data.ElementType;
import org.wavemu.kernels.data.Elements;

/** Reads the arguments of a launch, given the names of the case's buffers. */
record ArgReader(Set<String> buffers) {
  private static final Pattern OFFSET =
      Pattern.compile("(.*\\S)\\s*+([+-])\\s*+(?:0[xX](\\p{XDigit}{1,15})|(\\d{1,18}))");
  private static final int LONGEST_NAME = 1000;

  static int byteCount(Node node) {
    return (int) node.integer(0, Integer.MAX_VALUE);
  }

  Arg read(Node node) {
    if (node.value() instanceof String name && (buffers.contains(name) || !node.isNumber())) {
      return address(node);
    }
    if (node.isNumber()) {
      return new Arg.Untyped(node.number());
    }
    if (!node.isTable() || node.entries().size() != 1) {
      throw node.error(
          "expected a buffer's name, a number, or one type and value, such as { f32 = 2.5 }");
    }
    String key = node.entries().keySet().iterator().next();
    Node value = node.require(key);
    return switch (key) {
      case "local" -> new Arg.Local(byteCount(value));
      case "bytes" -> bytes(value);
      case "struct" -> new Arg.Struct(value.list(this::field));
      default -> typed(key, value);
    };
  }

  Arg.Address address(Node node) {
    String text = node.string();
    if (buffers.contains(text)) {
      return new Arg.Address(text, 0);
    }
    Matcher sum = OFFSET.matcher(text.length() > LONGEST_NAME ? "" : text.strip());
    String name = sum.matches() ? sum.group(1) : text;
    if (!buffers.contains(name)) {
      throw node.error("no buffer is named '" + name + "'" + Spelling.hint(name, buffers));
    }
    boolean hex = sum.group(3) != null;
    return new Arg.Address(
        name, Long.parseLong(sum.group(2) + sum.group(hex ? 3 : 4), hex ? 16 : 10));
  }

  private Arg field(Node node) {
    Arg field = read(node);
    if (field instanceof Arg.Untyped || field instanceof Arg.Local) {
      throw node.error("a field is a buffer's name or has a type, such as { i32 = 5 }");
    }
    return field;
  }

  private static Arg bytes(Node node) {
    String digits = node.word().replaceAll("^0x|[\\s_]", "");
    if (digits.length() % 2 != 0 || !digits.chars().allMatch(HexFormat::isHexDigit)) {
      throw node.error("expected two hex digits for each byte");
    }
    byte[] bytes = HexFormat.of().parseHex(digits);
    return new Arg.Value(
        Elements.of(ElementType.U8, bytes), Integer.lowestOneBit(bytes.length | Long.BYTES));
  }

  private static Arg typed(String key, Node value) {
    Optional<ElementType> type = ElementType.find(key);
    if (type.isEmpty()) {
      List<String> keys = new ArrayList<>(ElementType.names());
      keys.addAll(List.of("local", "bytes", "struct"));
      throw value.error("unknown key '" + key + "'" + Spelling.hint(key, keys));
    }
    Elements elements = value.elements(type.get());
    if (elements.count() == 0) {
      throw value.error("a vector needs an element");
    }
    // A vector is aligned to its size, with three elements taking the room of four.
    return new Arg.Value(elements, Integer.highestOneBit(2 * (int) elements.byteSize() - 1));
  }
}
