package org.wavemu.kernels.assembly;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.RegisterFile;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.assembly.Expression.Binary;
import org.wavemu.kernels.assembly.Expression.Call;
import org.wavemu.kernels.assembly.Expression.Constant;
import org.wavemu.kernels.assembly.Expression.Reference;
import org.wavemu.kernels.object.DescriptorField;

/** Works out an expression from what is defined so far. Errors point at where it was written. */
final class Evaluator {
  private static final int DEEPEST_NESTING = 500;
  private static final int INSTRUCTION_CACHE_LINE_BYTES = 128;

  /** {@code plus - minus + offset}, where the addresses of the symbols are not known. */
  record Value(
      long offset, @Nullable SymbolEntry plus, @Nullable SymbolEntry minus, String specifier) {
    static Value of(long constant) {
      return new Value(constant, null, null, "");
    }

    boolean isConstant() {
      return plus == null && minus == null;
    }
  }

  private final Target target;
  private final Place place;
  private final Map<SymbolEntry, Value> known = new HashMap<>();
  private int depth;

  Evaluator(Target target, Place place) {
    this.target = target;
    this.place = place;
  }

  long constant(Expression expression) {
    return constant(evaluate(expression));
  }

  private long constant(Value value) {
    SymbolEntry symbol = value.plus() == null ? value.minus() : value.plus();
    if (symbol != null) {
      SymbolEntry blamed =
          value.minus() != null && !value.minus().isDefined() ? value.minus() : symbol;
      throw place.error(
          blamed.isDefined()
              ? "expected a number, and '" + blamed.name + "' is an address"
              : "unknown symbol '" + blamed.name + "'");
    }
    return value.offset();
  }

  /**
   * The value if it depends on no label and no later definition. As in LLVM, only such a value may
   * become an inline constant.
   */
  OptionalLong immediate(Expression expression) {
    return mentionsSymbol(expression)
        ? OptionalLong.empty()
        : OptionalLong.of(constant(expression));
  }

  private boolean mentionsSymbol(Expression expression) {
    descend();
    boolean mentions =
        switch (expression) {
          case Constant _ -> false;
          case Reference _ -> true;
          case Binary(var _, var left, var right) -> mentionsSymbol(left) || mentionsSymbol(right);
          case Call(var _, var arguments) -> arguments.stream().anyMatch(this::mentionsSymbol);
        };
    depth--;
    return mentions;
  }

  Value evaluate(Expression expression) {
    descend();
    Value value =
        switch (expression) {
          case Constant(long constant) -> Value.of(constant);
          case Reference(var symbol, var specifier) -> specified(valueOf(symbol), specifier);
          case Binary(var operator, var left, var right) ->
              combine(operator, evaluate(left), evaluate(right));
          case Call(var function, var arguments) -> Value.of(call(function, arguments));
        };
    depth--;
    return value;
  }

  private void descend() {
    if (++depth > DEEPEST_NESTING) {
      throw place.error(
          "the expression refers to itself, or has over " + DEEPEST_NESTING + " levels");
    }
  }

  private Value valueOf(SymbolEntry symbol) {
    Value value = known.get(symbol);
    if (value == null) {
      value =
          symbol.definition == null ? new Value(0, symbol, null, "") : evaluate(symbol.definition);
      known.put(symbol, value);
    }
    return value;
  }

  private static Value specified(Value value, String specifier) {
    return specifier.isEmpty()
        ? value
        : new Value(value.offset(), value.plus(), value.minus(), specifier);
  }

  private Value combine(Operator operator, Value a, Value b) {
    if (operator == Operator.ADD) {
      return sum(a, b);
    }
    if (operator == Operator.SUBTRACT) {
      return sum(
          a, new Value(-b.offset(), /* plus= */ b.minus(), /* minus= */ b.plus(), b.specifier()));
    }
    try {
      return Value.of(operator.apply(constant(a), constant(b)));
    } catch (ArithmeticException e) {
      throw place.error("division by zero");
    }
  }

  private Value sum(Value a, Value b) {
    if ((a.plus() != null && b.plus() != null) || (a.minus() != null && b.minus() != null)) {
      throw place.error("two addresses cannot be added");
    }
    long offset = a.offset() + b.offset();
    SymbolEntry plus = a.plus() == null ? b.plus() : a.plus();
    SymbolEntry minus = a.minus() == null ? b.minus() : a.minus();
    String specifier = a.specifier().isEmpty() ? b.specifier() : a.specifier();
    if (plus != null
        && minus != null
        && plus.section != null
        && plus.section == minus.section
        && specifier.isEmpty()) {
      return Value.of(offset + plus.offset - minus.offset);
    }
    return new Value(offset, plus, minus, specifier);
  }

  private long call(String function, List<Expression> arguments) {
    long[] values = new long[arguments.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = constant(arguments.get(i));
    }
    if (function.equals("max") || function.equals("or")) {
      return Arrays.stream(values)
          .reduce(function.equals("or") ? (a, b) -> a | b : Math::max)
          .orElseThrow();
    }
    return switch (function + "/" + values.length) {
      case "alignto/2" -> alignUp(values[0], Math.max(1, values[1]));
      case "totalnumvgprs/2" ->
          target.has(Feature.UNIFIED_REGISTER_FILE) && values[0] != 0
              ? alignUp(values[1], 4) + values[0]
              : Math.max(values[0], values[1]);
      case "instprefsize/1" ->
          Math.min(
              Math.ceilDiv(values[0], INSTRUCTION_CACHE_LINE_BYTES),
              DescriptorField.INST_PREF_SIZE.maximum(target));
      case "extrasgprs/3" ->
          RegisterFile.extraSgprs(target, values[0] != 0, values[1] != 0, values[2] != 0);
      default ->
          throw place.error("no function '" + function + "' takes " + values.length + " arguments");
    };
  }

  private static long alignUp(long value, long unit) {
    return Math.ceilDiv(value, unit) * unit;
  }
}
