package org.wavemu.kernels.cases;

import java.nio.file.Path;
import java.util.List;
import org.wavemu.kernels.data.ArrayFiles;
import org.wavemu.kernels.data.ElementType;
import org.wavemu.kernels.data.Elements;

/** Reads one entry of a case's {@code [buffers]}. */
record BufferReader(Node node, Path directory, ArgReader args) {
  private static final List<String> KEYS =
      List.of(
          "type",
          "count",
          "shape",
          "fill",
          "file",
          "values",
          "iota",
          "random",
          "range",
          "pointers",
          "symbol");

  Buffer read() {
    node.withKeys(KEYS);
    String form = node.oneOf("file", "fill", "values", "iota", "random", "pointers").orElse("");
    if (node.has("range") && !form.equals("random")) {
      throw node.error("'range' belongs with 'random'");
    }
    if (form.equals("pointers")) {
      node.withKeys(List.of("pointers"));
      return new Buffer.Pointers(node.list("pointers", args::address));
    }
    if (node.has("symbol")) {
      return symbol(form);
    }
    if (form.equals("fill")
        && node.require("fill").value() instanceof String text
        && text.equalsIgnoreCase("undefined")) {
      Elements zeros = shaped(elements(""));
      return new Buffer.Undefined(zeros.type(), zeros.shape(), zeros.byteSize());
    }
    return new Buffer.Data(shaped(elements(form)));
  }

  private Buffer symbol(String form) {
    String symbol = node.require("symbol").string();
    if (form.isEmpty()) {
      ElementType type = node.has("type") ? type() : ElementType.U8;
      return new Buffer.Symbol(symbol, type, node.has("count") ? count() : null, null);
    }
    Elements data = shaped(elements(form));
    return new Buffer.Symbol(symbol, data.type(), null, data);
  }

  private Elements elements(String form) {
    if (form.equals("file")) {
      Path file = node.require("file").path(directory);
      ElementType type = node.has("type") ? type() : null;
      return node.blame(() -> ArrayFiles.open(file, type));
    }
    ElementType type = type();
    if (form.equals("values")) {
      return node.require("values").elements(type);
    }
    long count = count();
    if (form.equals("random")) {
      return random(type, count);
    }
    boolean iota = node.get("iota").map(Node::bool).orElse(false);
    long fill = form.equals("fill") ? node.require("fill").bits(type) : 0;
    return node.blame(() -> iota ? Elements.iota(type, count) : Elements.filled(type, count, fill));
  }

  private Elements random(ElementType type, long count) {
    long seed = node.require("random").bits(ElementType.U64);
    if (!node.has("range")) {
      return node.blame(() -> Elements.random(type, count, seed));
    }
    List<Number> range = node.list("range", Node::number);
    if (range.size() != 2) {
      throw node.require("range").error("expected [least, most]");
    }
    return node.blame(() -> Elements.random(type, count, seed, range.get(0), range.get(1)));
  }

  private Elements shaped(Elements elements) {
    if (node.has("count") && count() != elements.count()) {
      throw node.error("count is " + count() + ", but " + elements.count() + " elements are given");
    }
    List<Long> shape = shape();
    return node.has("shape") ? node.blame(() -> elements.withShape(shape)) : elements;
  }

  private ElementType type() {
    return node.require("type").type();
  }

  private List<Long> shape() {
    return node.list("shape", length -> length.integer(0, Elements.MOST_BYTES));
  }

  private long count() {
    if (node.has("shape") && !node.has("count")) {
      return (long) shape().stream().mapToDouble(Long::doubleValue).reduce(1, (a, b) -> a * b);
    }
    return node.require("count").integer(0, Elements.MOST_BYTES);
  }
}
