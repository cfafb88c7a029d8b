package org.wavemu.emulator.compile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.interpret.Interpreter;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Graph;
import org.wavemu.emulator.lanes.LaneFunction;
import org.wavemu.emulator.lanes.Node;
import org.wavemu.emulator.lanes.Op;
import org.wavemu.emulator.lanes.Primitive;
import org.wavemu.emulator.lanes.Type;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.plan.Plan;
import org.wavemu.emulator.wave.Code;
import org.wavemu.emulator.wave.Group;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.AddressSpace;

/**
 * Random graphs give the same registers when interpreted, when compiled, and when each operation is
 * applied to each lane as it is made, with no simplifier and no plan.
 */
class TiersAgreeOnGraphsTest {
  private static final int REGISTERS = 6;
  private static final int[] EDGES = {
    0,
    1,
    -1,
    16,
    31,
    32,
    0xffff,
    0xffff0000,
    0x80000000,
    0x3f800000,
    0x7f800000,
    0xff800000,
    0x7fc00001,
    0x7f800001,
    0x7ff00000,
    0x3ff00000
  };
  private static final List<Primitive> PRIMITIVES = List.of(Primitive.values());
  private static final Op CALL = Op.word2((a, b) -> Integer.rotateLeft(a, 7) - b);
  private static final Op MIN_OF_NUMBERS =
      Op.word2((a, b) ->
              isNaN(a)
                  ? b
                  : isNaN(b) ? a : (int) Primitive.MIN_F32.op().function().apply(a, b, 0, 0))
          .butForNaNsLike(Primitive.MIN_F32);

  private static boolean isNaN(int bits) {
    return Float.isNaN(Float.intBitsToFloat(bits));
  }

  @Test
  void theTestsRunWithHostVectors() {
    assertThat(HostVectors.LANES).isPositive();
  }

  @ParameterizedTest
  @EnumSource
  void eachPrimitive(Primitive primitive) {
    var trial = new Trial(PRIMITIVES.indexOf(primitive));
    trial.check(
        IntStream.range(0, REGISTERS)
            .mapToObj(_ -> trial.toWord(trial.apply(primitive.op())))
            .toList());
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("wavemu.graphs", 150));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void randomGraphs(int seed) {
    var trial = new Trial(seed);
    for (int i = 0; i < 10 + seed % 20 * 10; i++) {
      trial.grow();
    }
    trial.check(IntStream.range(0, REGISTERS).mapToObj(_ -> trial.pick(Type.WORD)).toList());
  }

  /** A node, and what each lane should hold. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Known(Node node, long[] lanes) {}

  private static final class Trial {
    private final Random random;
    private final Layout layout;
    private final Graph graph;
    private final int[] initial;
    private final Map<Type, List<Known>> pools = new EnumMap<>(Type.class);

    Trial(int seed) {
      random = new Random(31L * seed + 7);
      layout = new Layout(seed % 3 == 0 ? 64 : 32, REGISTERS, REGISTERS, 0, false);
      graph = new Graph(layout.lanes());
      initial = new int[layout.temporaries()];
      // Without NaNs among the inputs, compiled code gets to do all of the work.
      Arrays.setAll(initial, _ -> seed % 2 == 0 ? anyWord() : 0x3e000000 + random.nextInt(1 << 26));
      initial[ScalarRegisters.EXEC_LO] = -1;
      initial[ScalarRegisters.EXEC_HI] = -1;
      for (int register = 0; register < REGISTERS; register++) {
        int scalar = register;
        int row = layout.row(register);
        int constant = anyWord();
        keep(graph.word(constant).node(), _ -> constant);
        keep(graph.input(scalar, false).node(), _ -> initial[scalar]);
        keep(graph.input(row, true).node(), lane -> initial[row + lane]);
      }
      for (int i = 0; i < 4; i++) {
        apply(Primitive.LESS.op());
        apply(Primitive.JOIN.op());
      }
    }

    private int anyWord() {
      return random.nextBoolean() ? random.nextInt() : EDGES[random.nextInt(EDGES.length)];
    }

    void grow() {
      switch (random.nextInt(24)) {
        case 0 -> apply(CALL);
        case 1 -> apply(MIN_OF_NUMBERS);
        case 2 -> shuffle(pick(Type.WORD), pick(Type.WORD));
        case 3 -> throughMasks(pick(Type.BIT), pick(Type.BIT));
        case 4, 5, 6 ->
            apply(
                List.of(Primitive.AND, Primitive.OR, Primitive.SHIFT_RIGHT, Primitive.LOW)
                    .get(random.nextInt(4))
                    .op());
        default -> apply(PRIMITIVES.get(random.nextInt(PRIMITIVES.size())).op());
      }
    }

    Known apply(Op op) {
      return apply(op, op.inputs().stream().map(this::pick).toList());
    }

    private Known apply(Op op, List<Known> inputs) {
      Node node = graph.apply(op, inputs.stream().map(Known::node).toArray(Node[]::new));
      return keep(
          node,
          lane -> {
            var bits = new long[LaneFunction.MAX_INPUTS];
            Arrays.setAll(bits, i -> i < inputs.size() ? inputs.get(i).lanes[lane] : 0);
            long result = op.function().apply(bits[0], bits[1], bits[2], bits[3]);
            return op.result() == Type.WIDE ? result : (int) result;
          });
    }

    private void shuffle(Known values, Known sources) {
      keep(
          new Word(values.node).shuffle(new Word(sources.node)).node(),
          lane -> values.lanes[(int) sources.lanes[lane] & (layout.lanes() - 1)]);
    }

    private void throughMasks(Known a, Known b) {
      Wide mask = new Bit(a.node).ballot().andNot(new Bit(b.node).ballot());
      keep(mask.laneBit().node(), lane -> a.lanes[lane] & ~b.lanes[lane]);
      int low =
          IntStream.range(0, 32).map(lane -> (int) (a.lanes[lane] & ~b.lanes[lane]) << lane).sum();
      keep(mask.low().node(), _ -> low);
      keep(
          new Wide(mask.low().reverse(), mask.low()).laneBit().node(),
          lane -> ((lane < 32 ? Integer.reverse(low) : low) >>> lane) & 1);
    }

    Known toWord(Known value) {
      return switch (value.node.type()) {
        case WORD -> value;
        case BIT -> keep(new Bit(value.node).toWord().node(), lane -> value.lanes[lane]);
        case WIDE ->
            apply((random.nextBoolean() ? Primitive.LOW : Primitive.HIGH).op(), List.of(value));
      };
    }

    /** Mostly a recent value, so that chains grow long. */
    Known pick(Type type) {
      List<Known> pool = pools.get(type);
      return pool.get(
          pool.size()
              - 1
              - random.nextInt(random.nextInt(3) == 0 ? pool.size() : Math.min(pool.size(), 6)));
    }

    private Known keep(Node node, IntToLongFunction valueOfLane) {
      var known =
          new Known(node, IntStream.range(0, layout.lanes()).mapToLong(valueOfLane).toArray());
      pools.computeIfAbsent(node.type(), _ -> new ArrayList<>()).add(known);
      return known;
    }

    void check(List<Known> results) {
      int[] expected = initial.clone();
      for (int register = 0; register < results.size(); register++) {
        Known result = results.get(register);
        graph.output(layout.row(register), true, new Word(result.node));
        for (int lane = 0; lane < layout.lanes(); lane++) {
          expected[layout.row(register) + lane] = (int) result.lanes[lane];
        }
        if (!result.node.perLane()) {
          graph.output(register, false, new Word(result.node));
          expected[register] = (int) result.lanes[0];
        }
      }
      var plan = new Plan(graph, layout, List.of());
      var interpreter = new Interpreter(plan);
      assertThat(run(plan, interpreter)).as("interpreted").isEqualTo(expected);
      assertThat(run(plan, Compilation.now(plan, interpreter, null)))
          .as("compiled")
          .isEqualTo(expected);
    }

    private int[] run(Plan plan, Step block) {
      var code = new Code("graph", Target.named("gfx1100"), layout, new byte[0], 0);
      Wave wave =
          new Group(code, new AddressSpace(), new Group.Resources(1, 0, 0), _ -> {}).wave(0);
      wave.begin(initial);
      wave.reserve(plan.frameSize());
      block.run(wave);
      return Arrays.copyOf(wave.frame(), initial.length);
    }
  }
}
