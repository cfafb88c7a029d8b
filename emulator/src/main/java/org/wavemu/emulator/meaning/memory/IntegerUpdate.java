package org.wavemu.emulator.meaning.memory;

import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.access.Update;

/**
 * The integer atomics. Sign extension keeps both orders of words, so one rule serves both sizes.
 */
@SuppressWarnings("ImmutableEnumChecker") // A rule is a pure function.
enum IntegerUpdate implements Update {
  SWAP((_, data, _) -> data),
  COMPARE_SWAP((old, data, expected) -> old == expected ? data : old),
  ADD((old, data, _) -> old + data),
  SUBTRACT((old, data, _) -> old - data),
  SUBTRACT_FROM((old, data, _) -> data - old),
  SUBTRACT_CLAMPED((old, data, _) -> below(old, data) ? 0 : old - data),
  SUBTRACT_IF_ENOUGH((old, data, _) -> below(old, data) ? old : old - data),
  WRAP((old, data, size) -> below(old, data) ? old + size : old - data),
  INCREMENT((old, limit, _) -> below(old, limit) ? old + 1 : 0),
  DECREMENT((old, limit, _) -> old == 0 || below(limit, old) ? limit : old - 1),
  MIN((old, data, _) -> Math.min(old, data)),
  MAX((old, data, _) -> Math.max(old, data)),
  MIN_UNSIGNED((old, data, _) -> below(old, data) ? old : data),
  MAX_UNSIGNED((old, data, _) -> below(old, data) ? data : old),
  AND((old, data, _) -> old & data),
  OR((old, data, _) -> old | data),
  XOR((old, data, _) -> old ^ data),
  MASK_OR((old, mask, data) -> (old & ~mask) | data),
  EXCHANGE_MARKED((old, data, _) -> ifMarked(old >> 32, data >> 32) << 32 | ifMarked(old, data)),
  ORDERED_ADD((old, data, _) -> addInOrder(old, data)),
  ARRIVE((old, data, _) -> arrive(old, Integer.toUnsignedLong((int) data)));

  /** The bits of an LDS barrier that count down to the next phase. The phase is above them. */
  private static final long PENDING = (1 << 29) - 1;

  private static final long LOW_WORD = 0xffffffffL;

  private final Update rule;

  IntegerUpdate(Update rule) {
    this.rule = rule;
  }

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

  @Override
  public long apply(long old, long data, long second) {
    return rule.apply(old, data, second);
  }

  @Override
  public Update rule() {
    return rule;
  }

  private static boolean below(long a, long b) {
    return Long.compareUnsigned(a, b) < 0;
  }

  private static long addInOrder(long old, long data) {
    return (int) old == (int) data ? ((old + (data & ~LOW_WORD)) & ~LOW_WORD) | next(old) : old;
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
