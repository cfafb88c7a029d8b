package org.wavemu.kernels.cases;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.kernels.data.ElementType;
import org.wavemu.kernels.data.Elements;

/** How a buffer of a case starts out. */
public sealed interface Buffer {
  ElementType type();

  /** Given elements. */
  record Data(Elements elements) implements Buffer {
    @Override
    public ElementType type() {
      return elements.type();
    }
  }

  /** As if freshly allocated. */
  record Undefined(ElementType type, List<Long> shape, long byteSize) implements Buffer {}

  /** A table of addresses. */
  record Pointers(List<Arg.Address> addresses) implements Buffer {
    @Override
    public ElementType type() {
      return ElementType.U64;
    }
  }

  /**
   * A variable of the program.
   *
   * @param count how many elements of it the buffer covers; all when null
   * @param data what is written there; the variable keeps its own value when null
   */
  record Symbol(String symbol, ElementType type, @Nullable Long count, @Nullable Elements data)
      implements Buffer {}
}
