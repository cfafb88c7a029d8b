package org.wavemu.emulator.meaning.memory;

import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.access.Update;

/**
 * The integer atomics. Sign extension keeps both orders of words, so one rule serves both sizes.
 */
enum IntegerUpdate implements Update {
  SWAP,
  COMPARE_SWAP,
  ADD,
  SUBTRACT,
  SUBTRACT_FROM,
  SUBTRACT_CLAMPED,
  SUBTRACT_IF_ENOUGH,
  WRAP,
  INCREMENT,
  DECREMENT,
  MIN,
  MAX,
  MIN_UNSIGNED,
  MAX_UNSIGNED,
  AND,
  OR,
  XOR,
  MASK_OR,
  EXCHANGE_MARKED,
  ORDERED_ADD,
  ARRIVE;

  /** The bits of an LDS barrier that count down to the next phase. The phase is above them. */
  private static final long PENDING = (1 << 29) - 1;

  private static final long LOW_WORD = 0xffffffffL;

  /** The update that a name such as {@code max_u32} or {@code umax_x2} stands for, or null. */
  static @Nullable IntegerUpdate named(String name) {
    int end = name.indexOf('_');
    boolean signed = name.contains("_i");
    return switch (end < 0 ? name : name.substring(0, end)) {
      case "swap", "storexchg", "write" -> SWAP;
      case "cmpswap", "cmpstore", "cmpst" -> COMPARE_SWAP;
      case "add" -> ADD;
      case "sub" -> name.contains("clamp") ? SUBTRACT_CLAMPED : SUBTRACT;
      case "rsub" -> SUBTRACT_FROM;
      case "csub" -> SUBTRACT_CLAMPED;
      case "cond" -> SUBTRACT_IF_ENOUGH;
      case "wrap" -> WRAP;
      case "inc" -> INCREMENT;
      case "dec" -> DECREMENT;
      case "min" -> signed ? MIN : MIN_UNSIGNED;
      case "max" -> signed ? MAX : MAX_UNSIGNED;
      case "smin" -> MIN;
      case "smax" -> MAX;
      case "umin" -> MIN_UNSIGNED;
      case "umax" -> MAX_UNSIGNED;
      case "and" -> AND;
      case "or" -> OR;
      case "xor" -> XOR;
      case "mskor" -> MASK_OR;
      case "condxchg32" -> EXCHANGE_MARKED;
      case "ordered" -> ORDERED_ADD;
      case "barrier" -> ARRIVE;
      default -> null;
    };
  }

  /** Kept small, so that the commonest atomic is inlined into the loop over the lanes. */
  @Override
  public long apply(long old, long data, long second) {
    return this == ADD ? old + data : applyAny(old, data, second);
  }

  private long applyAny(long old, long data, long second) {
    boolean less = Long.compareUnsigned(old, data) < 0;
    return switch (this) {
      case SWAP -> data;
      case COMPARE_SWAP -> old == second ? data : old;
      case ADD -> old + data;
      case SUBTRACT -> old - data;
      case SUBTRACT_FROM -> data - old;
      case SUBTRACT_CLAMPED -> less ? 0 : old - data;
      case SUBTRACT_IF_ENOUGH -> less ? old : old - data;
      case WRAP -> less ? old + second : old - data;
      case INCREMENT -> less ? old + 1 : 0;
      case DECREMENT -> old == 0 || Long.compareUnsigned(old, data) > 0 ? data : old - 1;
      case MIN -> Math.min(old, data);
      case MAX -> Math.max(old, data);
      case MIN_UNSIGNED -> less ? old : data;
      case MAX_UNSIGNED -> less ? data : old;
      case AND -> old & data;
      case OR -> old | data;
      case XOR -> old ^ data;
      case MASK_OR -> (old & ~data) | second;
      case EXCHANGE_MARKED -> ifMarked(old >> 32, data >> 32) << 32 | ifMarked(old, data);
      case ORDERED_ADD ->
          (int) old == (int) data ? ((old + (data & ~LOW_WORD)) & ~LOW_WORD) | next(old) : old;
      case ARRIVE -> arrive(old, data & LOW_WORD);
    };
  }

  /** The low word of the data without its top bit if that is set, or else the old one. */
  private static long ifMarked(long old, long data) {
    return (int) data < 0 ? data & Integer.MAX_VALUE : old & LOW_WORD;
  }

  private static long next(long old) {
    return (old + 1) & LOW_WORD;
  }

  /** A count that goes below zero borrows from the phase, and starts again at bits 47 to 32. */
  private static long arrive(long barrier, long arrivals) {
    long state = (barrier - arrivals) & LOW_WORD;
    if (arrivals > (barrier & PENDING)) {
      state = (state & ~PENDING) | (barrier >> 32 & 0xffff);
    }
    return (barrier & ~LOW_WORD) | state;
  }
}
