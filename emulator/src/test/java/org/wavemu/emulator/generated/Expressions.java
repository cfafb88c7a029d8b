package org.wavemu.emulator.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Makes random expressions over one kernel's variables. */
final class Expressions {
  private static final List<CType> TYPES = List.of(CType.values());
  private static final double[] REALS = {
    0, -0.0, 1, -1, 0.5, 2, 4, 0.1, 1e-39, 1e-310, 3e38, 255.5
  };
  private static final long[] INTEGERS = {0, 1, -1, 2, 7, 64, 255, 0xffff, 0xff00ff, 0xffffff};

  private final Random random;
  private final List<CType> variables = new ArrayList<>();
  private final CType array;
  private final CType lds;
  private int counters;
  private boolean readsLds;

  Expressions(Random random) {
    this.random = random;
    for (int n = 0; n < WorkItem.VARIABLES; n++) {
      variables.add(anyType());
    }
    array = anyType();
    lds = anyType();
  }

  CType arrayType() {
    return array;
  }

  CType ldsType() {
    return lds;
  }

  /** Says how many loop counters are in scope. */
  void setCounters(int count) {
    counters = count;
  }

  /** Says whether LDS may be read, which it may while nothing writes it. */
  void setReadsLds(boolean allowed) {
    readsLds = allowed;
  }

  Expression variable(int n) {
    return new Expression(variables.get(n), "v" + n, item -> item.variables[n]);
  }

  Expression arrayElement(Expression index) {
    return new Expression(array, "a[" + index.text() + "]", it -> it.array[(int) index.of(it)]);
  }

  /** An element of the input, read as this type; a float is converted from an integer. */
  Expression input(CType type, Expression index) {
    CType read = type.isFloat() ? CType.SHORT : type;
    int inLong = Long.SIZE / read.bits();
    return new Expression(
            read,
            "((global const %s *)in)[%s]".formatted(read, index.text()),
            item -> {
              int n = (int) index.of(item);
              return read.wrap(item.input[n / inLong] >> (n % inLong * read.bits()));
            })
        .to(type);
  }

  static Expression id() {
    return new Expression(CType.UINT, "id", item -> item.id);
  }

  Expression any(int depth) {
    return of(anyType(), depth);
  }

  Expression of(CType type, int depth) {
    if (depth == 0) {
      return leaf(type);
    }
    return switch (random.nextInt(14)) {
      case 0, 1 -> any(depth - 1).to(type);
      case 2 -> choice(type, depth - 1);
      case 3 -> load(type, depth - 1);
      default -> type.isFloat() ? real(type, depth - 1) : integer(type, depth - 1);
    };
  }

  /** A comparison, which gives 0 or 1. */
  Expression condition(int depth) {
    CType type = anyType();
    Expression a = of(type, depth);
    Expression b = of(type, depth);
    int kind = random.nextInt(3);
    String pattern = List.of("(%s < %s)", "(!(%s < %s))", "(%s == %s)").get(kind);
    return new Expression(
        CType.INT,
        pattern.formatted(a.text(), b.text()),
        item -> {
          long x = a.of(item);
          long y = b.of(item);
          boolean equal = type.isFloat() ? CType.real(x) == CType.real(y) : x == y;
          return (kind == 2 ? equal : type.less(x, y) == (kind == 0)) ? 1 : 0;
        });
  }

  private CType anyType() {
    return TYPES.get(random.nextInt(TYPES.size()));
  }

  private Expression leaf(CType type) {
    int kind = random.nextInt(12);
    if (kind < 2) {
      return constant(type);
    } else if (kind == 2) {
      return id().to(type);
    } else if (kind == 3) {
      // The same for all lanes, so that the scalar unit gets work.
      int n = random.nextInt(RandomKernel.ITEMS);
      return input(type, new Expression(CType.UINT, "" + n, _ -> n));
    } else if (kind == 4 && counters > 0) {
      int n = random.nextInt(counters);
      return new Expression(CType.UINT, "i" + n, item -> item.counters[n]).to(type);
    }
    return variable(random.nextInt(WorkItem.VARIABLES)).to(type);
  }

  private Expression constant(CType type) {
    if (type.isFloat()) {
      double value =
          random.nextBoolean() ? REALS[random.nextInt(REALS.length)] : random.nextGaussian();
      return new Expression(
              CType.DOUBLE, "(" + Double.toHexString(value) + ")", _ -> CType.DOUBLE.round(value))
          .to(type);
    }
    long value =
        random.nextBoolean()
            ? INTEGERS[random.nextInt(INTEGERS.length)]
            : random.nextLong() >> random.nextInt(64);
    return new Expression(CType.ULONG, "0x%xul".formatted(value), _ -> value).to(type);
  }

  private Expression choice(CType type, int depth) {
    Expression condition = condition(depth / 2);
    Expression a = of(type, depth);
    Expression b = of(type, depth);
    return new Expression(
        type,
        "(%s)(%s ? %s : %s)".formatted(type, condition.text(), a.text(), b.text()),
        item -> condition.of(item) != 0 ? a.of(item) : b.of(item));
  }

  private Expression load(CType type, int depth) {
    int kind = random.nextInt(readsLds ? 3 : 2);
    if (kind == 0) {
      return arrayElement(any(depth).below(WorkItem.ARRAY)).to(type);
    }
    Expression index = any(depth).below(RandomKernel.ITEMS);
    return kind == 1
        ? input(type, index)
        : new Expression(lds, "l[" + index.text() + "]", it -> it.lds[(int) index.of(it)]).to(type);
  }

  private Expression integer(CType type, int depth) {
    Expression a = of(type, depth);
    Expression b = of(type, random.nextInt(depth + 1));
    String wide = "(" + type.wrapping() + ")";
    int bits = type.bits();
    String count = "($b & " + (bits - 1) + ")";
    long mask = -1L >>> (Long.SIZE - bits);
    return switch (random.nextInt(20)) {
      case 0, 1, 2 -> a.integer(wide + "$a + $b", b, Long::sum);
      case 3, 4 -> a.integer(wide + "$a - $b", b, (x, y) -> x - y);
      case 5, 6 -> a.integer(wide + "$a * $b", b, (x, y) -> x * y);
      case 7 -> a.integer("$a & $b", b, (x, y) -> x & y);
      // LLVM 22 miscompiles some 64-bit "a | ~b"; docs/conformance.md has an example.
      case 8 ->
          bits == 64
              ? a.integer("$a | $b", b, (x, y) -> x | y)
              : a.integer("$a | ~$b", b, (x, y) -> x | ~y);
      case 9, 10 -> a.integer("$a ^ $b", b, (x, y) -> x ^ y);
      case 11 -> a.integer(wide + "$a << " + count, b, (x, y) -> x << (y & (bits - 1)));
      case 12 ->
          a.integer(
              "$a >> " + count,
              b,
              (x, y) -> type.isSigned() ? x >> (y & (bits - 1)) : x >>> (y & (bits - 1)));
      case 13 -> division(a, b);
      case 14 ->
          a.integer("__builtin_elementwise_min($a, $b)", b, (x, y) -> type.less(y, x) ? y : x);
      case 15 ->
          a.integer("__builtin_elementwise_max($a, $b)", b, (x, y) -> type.less(x, y) ? y : x);
      case 16 -> a.integer("popcount($a)", x -> Long.bitCount(x & mask));
      case 17 -> a.integer("clz($a)", x -> Long.numberOfLeadingZeros(x & mask) - (64L - bits));
      case 18 -> a.integer("mul_hi($a, $b)", b, (x, y) -> highProduct(type, x, y));
      default -> a.integer("called($a, $b)", b, (x, y) -> 3 * x + (y ^ 5));
    };
  }

  private static long highProduct(CType type, long a, long b) {
    if (type.bits() < Long.SIZE) {
      return (a * b) >> type.bits();
    }
    return type.isSigned() ? Math.multiplyHigh(a, b) : Math.unsignedMultiplyHigh(a, b);
  }

  /** The divisor is never 0 or -1. */
  private Expression division(Expression a, Expression b) {
    Expression divisor = b.integer("($a | 2) & ~1", y -> (y | 2) & ~1);
    boolean signed = a.type().isSigned();
    return random.nextBoolean()
        ? a.integer("$a / $b", divisor, signed ? (x, y) -> x / y : Long::divideUnsigned)
        : a.integer("$a % $b", divisor, signed ? (x, y) -> x % y : Long::remainderUnsigned);
  }

  private Expression real(CType type, int depth) {
    Expression a = of(type, depth);
    Expression b = of(type, random.nextInt(depth + 1));
    String f = type == CType.FLOAT ? "f" : "";
    return switch (random.nextInt(14)) {
      case 0, 1 -> a.real("$a + $b", b, Double::sum);
      case 2 -> a.real("$a - $b", b, (x, y) -> x - y);
      case 3, 4 -> a.real("$a * $b", b, (x, y) -> x * y);
      case 5 -> a.real("$a / $b", b, (x, y) -> x / y);
      case 6 ->
          a.real(
              "__builtin_sqrt" + f + "(__builtin_fabs" + f + "($a))", x -> Math.sqrt(Math.abs(x)));
      case 7 -> a.real("-$a", x -> -x);
      case 8 -> a.real("__builtin_floor" + f + "($a)", Math::floor);
      case 9 -> a.real("__builtin_rint" + f + "($a)", Math::rint);
      // Adding 1 hides the sign of a zero, which C leaves open here.
      case 10 -> a.real("__builtin_fmin" + f + "($a, $b) + 1", b, (x, y) -> least(x, y) + 1);
      case 11 -> a.real("__builtin_fmax" + f + "($a, $b) + 1", b, (x, y) -> 1 - least(-x, -y));
      default -> fused(a, b, of(type, depth / 2));
    };
  }

  private static double least(double a, double b) {
    return Double.isNaN(a) || b < a ? b : a;
  }

  private static Expression fused(Expression a, Expression b, Expression c) {
    boolean single = a.type() == CType.FLOAT;
    return new Expression(
        a.type(),
        "__builtin_fma%s(%s, %s, %s)".formatted(single ? "f" : "", a.text(), b.text(), c.text()),
        item -> {
          double x = CType.real(a.of(item));
          double y = CType.real(b.of(item));
          double z = CType.real(c.of(item));
          return a.type()
              .round(single ? Math.fma((float) x, (float) y, (float) z) : Math.fma(x, y, z));
        });
  }
}
