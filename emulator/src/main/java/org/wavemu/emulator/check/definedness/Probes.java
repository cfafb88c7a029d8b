package org.wavemu.emulator.check.definedness;

import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Graph;
import org.wavemu.emulator.lanes.LaneFunction;
import org.wavemu.emulator.lanes.Node;
import org.wavemu.emulator.lanes.Op;
import org.wavemu.emulator.lanes.Type;
import org.wavemu.emulator.lanes.Value;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;

/**
 * Finds the undefined bits of an opaque function's result by trying other values in the undefined
 * bits of its inputs. A bit that changes truly depends on them, so bits that the function ignores
 * raise no alarm.
 */
final class Probes {
  /** What the undefined bits become: the extremes, and floats near one of each width. */
  private static final long[] PATTERNS = {
    0,
    -1,
    0x0101010101010101L,
    0x7fffffff7fffffffL,
    0x8000000080000000L,
    0x3fd53c553fd53c55L,
    0xc02ac3aac02ac3aaL,
    0x4493589344935893L
  };

  private static final Map<Op, Op> PROBING = new ConcurrentHashMap<>();

  private Probes() {}

  /** The values of a function's inputs, and their undefined bits. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Inputs(long[] values, long[] undefined, boolean wide) {
    long undefinedBitsOf(LaneFunction function) {
      long actual = function.apply(values[0], values[1], values[2], values[3]);
      long changed = 0;
      for (int trial = 0; trial < 2 * PATTERNS.length; trial++) {
        changed |= actual ^ function.apply(at(0, trial), at(1, trial), at(2, trial), at(3, trial));
      }
      return changed;
    }

    /** In half the trials the inputs get different patterns, lest they cancel. */
    private long at(int input, int trial) {
      long pattern = PATTERNS[(trial + input * (trial / PATTERNS.length)) % PATTERNS.length];
      long value = (values[input] & ~undefined[input]) | (pattern & undefined[input]);
      return wide ? value : (int) value;
    }
  }

  /**
   * The shadow of a call, in the low word unless the call gives a wide. One that takes a wide is
   * not probed: those are doubles, in which every bit counts.
   */
  static Wide shadowOf(Node node, Op call, Shadows shadows) {
    Graph graph = node.graph();
    Bit doubtful = shadows.anyOf(node.inputs()).notEqualTo(0);
    if (doubtful.node().is(0) || call.inputs().contains(Type.WIDE)) {
      return doubtful.select(graph.wide(-1), graph.wide(0));
    }
    var pairs = new Value[node.inputs().size()];
    for (int i = 0; i < pairs.length; i++) {
      Node input = node.input(i);
      Word value = input.type() == Type.BIT ? new Bit(input).toWord() : new Word(input);
      pairs[i] = new Wide(value, shadows.of(value));
    }
    Op probe = PROBING.computeIfAbsent(call, Probes::make);
    Wide probed = probe.result() == Type.WIDE ? probe.wide(pairs) : probe.word(pairs).zeroExtend();
    return doubtful.rarely(probed, graph.wide(0));
  }

  /** Each input of this has the call's input in its low word, and that one's shadow in its high. */
  private static Op make(Op call) {
    LaneFunction function = call.function();
    return Op.of(
        call.result() == Type.WIDE ? Type.WIDE : Type.WORD,
        Collections.nCopies(call.inputs().size(), Type.WIDE),
        (a, b, c, d) ->
            (a | b | c | d) >>> 32 == 0 ? 0 : unpack(a, b, c, d).undefinedBitsOf(function));
  }

  private static Inputs unpack(long a, long b, long c, long d) {
    return new Inputs(
        new long[] {(int) a, (int) b, (int) c, (int) d},
        new long[] {a >> 32, b >> 32, c >> 32, d >> 32},
        false);
  }
}
