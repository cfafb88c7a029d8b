package org.wavemu.emulator.generated;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A random OpenCL kernel for one group, and the results that the host computes for it. It has all
 * integer widths, floats, divergent branches and loops, calls, a private array, LDS and atomics.
 */
final class RandomKernel {
  /** Leaves the last wave partly empty in both wave sizes. */
  static final int ITEMS = 80;

  static final int RESULTS = WorkItem.VARIABLES + 2;

  static final String PRELUDE =
      """
      #pragma OPENCL EXTENSION cl_khr_fp64 : enable
      #pragma OPENCL FP_CONTRACT OFF
      static ulong bits_of_float(float x) { return x != x ? 1 : as_uint(x); }
      static ulong bits_of_double(double x) { return x != x ? 1 : as_ulong(x); }
      static float within_float(float x, float a, float b) { return x >= a && x <= b ? x : 7; }
      static double within_double(double x, double a, double b) { return x >= a && x <= b ? x : 7; }
      __attribute__((noinline)) static ulong called(ulong x, ulong y) { return 3 * x + (y ^ 5); }
      """;

  private static final int DEPTH = 3;

  private final Random random;
  private final Expressions expressions;
  private final long[] input;
  private final String name;

  /** Barriers separate these, so the host may run each for one work-item after another. */
  private final List<Statement> phases = new ArrayList<>();

  private enum Exit {
    NEXT,
    BREAK,
    CONTINUE
  }

  private record Statement(String text, Function<WorkItem, Exit> host) {
    static Statement plain(String text, Consumer<WorkItem> host) {
      return new Statement(
          text + ";\n",
          item -> {
            host.accept(item);
            return Exit.NEXT;
          });
    }

    static Statement sequence(List<Statement> statements) {
      return new Statement(
          statements.stream().map(Statement::text).collect(Collectors.joining()),
          item -> {
            Exit exit = Exit.NEXT;
            for (int n = 0; n < statements.size() && exit == Exit.NEXT; n++) {
              exit = statements.get(n).host.apply(item);
            }
            return exit;
          });
    }
  }

  RandomKernel(int seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
    name = "seed" + seed;
    expressions = new Expressions(random);
    input = random.longs(ITEMS).map(value -> value >> (random.nextInt(4) * 19)).toArray();
    phases.add(start());
    phases.add(block(0, 0, true));
    phases.add(Statement.sequence(List.of(block(0, 0, false), share())));
    phases.add(block(0, 0, true));
    phases.add(combine());
  }

  /** Prints the kernel with this seed, to look into a failure. */
  public static void main(String[] arguments) {
    System.out.print(PRELUDE + new RandomKernel(Integer.parseInt(arguments[0])).source());
  }

  String name() {
    return name;
  }

  long[] input() {
    return input.clone();
  }

  String source() {
    var text = new StringBuilder();
    text.append("kernel void %s(global const ulong *in, global ulong *out) {\n".formatted(name));
    text.append("local %s l[%d];\nlocal uint total;\n".formatted(expressions.ldsType(), ITEMS));
    text.append("%s a[%d];\n".formatted(expressions.arrayType(), WorkItem.ARRAY));
    text.append("uint id = get_local_id(0);\nif (id == 0) total = 0;\n");
    phases.forEach(phase -> text.append(phase.text).append("barrier(CLK_LOCAL_MEM_FENCE);\n"));
    List<Expression> results = results();
    for (int n = 0; n < RESULTS; n++) {
      text.append("out[id * %d + %d] = %s;\n".formatted(RESULTS, n, results.get(n).text()));
    }
    return text.append("}\n").toString();
  }

  /** What the kernel should write. */
  long[] expected() {
    var lds = new long[ITEMS + 1];
    List<WorkItem> items =
        IntStream.range(0, ITEMS).mapToObj(id -> new WorkItem(id, input, lds)).toList();
    phases.forEach(
        phase -> items.forEach(item -> assertThat(phase.host.apply(item)).isEqualTo(Exit.NEXT)));
    List<Expression> results = results();
    return items.stream()
        .flatMapToLong(item -> results.stream().mapToLong(result -> result.of(item)))
        .toArray();
  }

  private List<Expression> results() {
    var results = new ArrayList<Expression>();
    for (int n = 0; n < WorkItem.VARIABLES; n++) {
      results.add(expressions.variable(n).bits());
    }
    results.add(expressions.arrayElement(Expressions.id().below(WorkItem.ARRAY)).bits());
    results.add(new Expression(CType.UINT, "total", item -> item.lds[ITEMS]).bits());
    return results;
  }

  private Statement start() {
    var statements = new ArrayList<Statement>();
    for (int n = 0; n < WorkItem.VARIABLES; n++) {
      CType type = expressions.variable(n).type();
      statements.add(assign(type + " ", n, expressions.input(type, shiftedId())));
    }
    for (int n = 0; n < WorkItem.ARRAY; n++) {
      int index = n;
      Expression value = expressions.variable(n % WorkItem.VARIABLES).to(expressions.arrayType());
      statements.add(store(new Expression(CType.UINT, "" + n, _ -> index), value));
    }
    statements.add(share(expressions.variable(0).to(expressions.ldsType())));
    return Statement.sequence(statements);
  }

  private Expression shiftedId() {
    int shift = random.nextInt(ITEMS);
    return Expressions.id().integer("$a + " + shift, id -> id + shift).below(ITEMS);
  }

  private Statement share() {
    return share(expressions.of(expressions.ldsType(), DEPTH));
  }

  private Statement share(Expression value) {
    Expression index = shiftedId();
    return Statement.plain(
        "l[%s] = %s".formatted(index.text(), value.text()),
        item -> item.lds[(int) index.of(item)] = value.of(item));
  }

  /** An atomic whose outcome does not depend on the order of the work-items. */
  private Statement combine() {
    Expression value = expressions.of(CType.UINT, DEPTH);
    int kind = random.nextInt(3);
    LongBinaryOperator update =
        List.<LongBinaryOperator>of(Long::sum, (a, b) -> a ^ b, Math::max).get(kind);
    return Statement.plain(
        "atomic_%s(&total, %s)".formatted(List.of("add", "xor", "max").get(kind), value.text()),
        item ->
            item.lds[ITEMS] = CType.UINT.wrap(update.applyAsLong(item.lds[ITEMS], value.of(item))));
  }

  private Statement block(int nesting, int loops, boolean readsLds) {
    expressions.setReadsLds(readsLds);
    var statements = new ArrayList<Statement>();
    for (int left = 1 + random.nextInt(nesting == 0 ? 4 : 3); left > 0; left--) {
      expressions.setCounters(loops);
      statements.add(statement(nesting, loops, readsLds));
    }
    expressions.setCounters(loops);
    return Statement.sequence(statements);
  }

  private Statement statement(int nesting, int loops, boolean readsLds) {
    int kind = random.nextInt(12);
    if (kind < 2 && nesting < WorkItem.MOST_NESTED) {
      return loop(nesting, loops, readsLds);
    } else if (kind < 4 && nesting < WorkItem.MOST_NESTED) {
      Expression condition = expressions.condition(1);
      Statement yes = block(nesting + 1, loops, readsLds);
      Statement no = block(nesting + 1, loops, readsLds);
      return new Statement(
          "if (%s) {\n%s} else {\n%s}\n".formatted(condition.text(), yes.text, no.text),
          item -> (condition.of(item) != 0 ? yes : no).host.apply(item));
    } else if (kind == 4 && loops > 0) {
      Expression condition = expressions.condition(1);
      Exit exit = random.nextBoolean() ? Exit.BREAK : Exit.CONTINUE;
      return new Statement(
          "if (%s) %s;\n".formatted(condition.text(), exit.name().toLowerCase(Locale.ROOT)),
          item -> condition.of(item) != 0 ? exit : Exit.NEXT);
    } else if (kind == 5) {
      return store(
          expressions.any(1).below(WorkItem.ARRAY), expressions.of(expressions.arrayType(), DEPTH));
    }
    int n = random.nextInt(WorkItem.VARIABLES);
    return assign("", n, expressions.of(expressions.variable(n).type(), DEPTH));
  }

  private Statement loop(int nesting, int loops, boolean readsLds) {
    Expression trips = expressions.any(1).below(2 + random.nextInt(6));
    Statement body = block(nesting + 1, loops + 1, readsLds);
    return new Statement(
        "for (uint i# = 0, n# = %s; i# < n#; i#++) {\n%s}\n"
            .replace("#", "" + loops)
            .formatted(trips.text(), body.text),
        item -> {
          long count = trips.of(item);
          for (item.counters[loops] = 0; item.counters[loops] < count; item.counters[loops]++) {
            if (body.host.apply(item) == Exit.BREAK) {
              break;
            }
          }
          return Exit.NEXT;
        });
  }

  private static Statement assign(String declaration, int n, Expression value) {
    return Statement.plain(
        declaration + "v" + n + " = " + value.text(), item -> item.variables[n] = value.of(item));
  }

  private static Statement store(Expression index, Expression value) {
    return Statement.plain(
        "a[%s] = %s".formatted(index.text(), value.text()),
        item -> item.array[(int) index.of(item)] = value.of(item));
  }
}
