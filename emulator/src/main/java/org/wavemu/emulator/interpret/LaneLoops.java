package org.wavemu.emulator.interpret;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.lanes.Op;

/**
 * Gives each operation its own copy of the class {@link LaneLoop}. The JIT then compiles each copy
 * with that operation inlined, so the loop is written once and costs no call for each lane.
 */
final class LaneLoops {
  private static final byte[] TEMPLATE = template();
  private static final Map<Op, Factory> FACTORIES = new ConcurrentHashMap<>();

  private LaneLoops() {}

  interface Factory {
    LaneStep step(int result, int[] inputs, int count);
  }

  /** What a copy is given, and where it leaves its factory. */
  static final class Order {
    final Op op;
    @Nullable Factory factory;

    Order(Op op) {
      this.op = op;
    }
  }

  /** The step that applies an operation to {@code count} lanes at these places. */
  static LaneStep step(Op op, int result, int[] inputs, int count) {
    return FACTORIES.computeIfAbsent(op, LaneLoops::copyFor).step(result, inputs, count);
  }

  private static Factory copyFor(Op op) {
    var order = new Order(op);
    try {
      MethodHandles.lookup().defineHiddenClassWithClassData(TEMPLATE, order, true);
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot copy the lane loop", e);
    }
    return Objects.requireNonNull(order.factory);
  }

  static Order orderOf(MethodHandles.Lookup copy) {
    try {
      return MethodHandles.classData(copy, "_", Order.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError("not a copy of the lane loop", e);
    }
  }

  private static byte[] template() {
    try (InputStream in = LaneLoops.class.getResourceAsStream("LaneLoop.class")) {
      return Objects.requireNonNull(in).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
