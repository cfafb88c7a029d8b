package org.wavemu.emulator.meaning.alu;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.wavemu.emulator.lanes.Op;
import org.wavemu.emulator.lanes.Primitive;
import org.wavemu.emulator.lanes.Type;
import org.wavemu.emulator.lanes.Value;
import org.wavemu.emulator.lanes.Word;

/**
 * Makes lane operations of methods that need a context, such as a format and a rounding. Each is
 * made once, so a function given here must capture nothing.
 */
final class Calls {
  private static final Map<List<Object>, Op> MADE = new ConcurrentHashMap<>();

  private Calls() {}

  @FunctionalInterface
  interface Function<C> {
    long apply(C context, long a, long b, long c);
  }

  static <C> Op op(Type result, C context, Function<C> function, Value... arguments) {
    List<Type> inputs = types(arguments);
    return made(
        List.of(context, function, result, inputs),
        () -> Op.of(result, inputs, (a, b, c, _) -> function.apply(context, a, b, c)));
  }

  static <C> Word word(C context, Function<C> function, Value... arguments) {
    return op(Type.WORD, context, function, arguments).word(arguments);
  }

  /** An operation that takes a bit before the arguments, and does the work only where it is set. */
  static <C> Op guarded(Type result, C context, Function<C> function, Value... arguments) {
    List<Type> inputs = types(arguments);
    inputs.addFirst(Type.BIT);
    return made(
        List.of(context, function, result, inputs),
        () ->
            Op.of(
                result, inputs, (set, a, b, c) -> set == 0 ? 0 : function.apply(context, a, b, c)));
  }

  /** An operation that vector code does by a primitive, as long as that gives no NaN. */
  static Op butForNansLike(Op op, Primitive primitive) {
    return made(List.of(op, primitive), () -> op.butForNaNsLike(primitive));
  }

  private static Op made(List<Object> key, Supplier<Op> maker) {
    return MADE.computeIfAbsent(key, _ -> maker.get());
  }

  private static List<Type> types(Value... arguments) {
    var types = new ArrayList<Type>();
    for (Value argument : arguments) {
      types.add(argument.node().type());
    }
    return types;
  }
}
