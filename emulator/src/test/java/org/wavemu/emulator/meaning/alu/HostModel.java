package org.wavemu.emulator.meaning.alu;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * What the manuals say that some instructions do to one element of one lane, in plain Java.
 *
 * <p>A signature lists results and sources, as in {@code R,carry<-T,T}. {@code R} is the first type
 * in the instruction's name and {@code T} the last; {@code T*4} is four of them side by side, and
 * {@code N} the number after {@code pk}. {@code carry} is VCC. A source marked {@code =} is the
 * destination, one marked {@code #} a literal, and one marked {@code ##} a 16-bit immediate.
 *
 * @param ulps how far a float result may be from the function's
 */
record HostModel(Pattern names, String signature, int ulps, Function<Lane, Number> function) {
  static final String TYPE = "(?:[biu]|iu|f|bf|fp)\\d+";

  /** A model of the instructions whose names, without unit, packing and types, match. */
  static HostModel model(
      String operations, String types, String signature, Function<Lane, Number> function) {
    String unit = operations.matches("[sv]_.*") ? "" : "[sv]_(?:pk_)?";
    String names = operations.replaceFirst("^([sv]_)?(.*)", "$1(?:$2)");
    return new HostModel(
        Pattern.compile(unit + names + "_(?:" + types + ")"), signature, 0, function);
  }

  HostModel within(int newUlps) {
    return new HostModel(names, signature, newUlps, function);
  }

  /** One operand: {@code count} elements of a type. */
  record Slot(HostType type, int count, String mark) {
    int dwords() {
      return Math.ceilDiv(type.bits() * count, 32);
    }

    long element(BigInteger raw, int index) {
      return type.integer(raw.shiftRight(type.bits() * index).longValue());
    }
  }

  /** The inputs of one lane, and the element of the result that is asked for. */
  static final class Lane {
    final String name;
    final HostType result;
    final int id;
    final int index;

    /** SCC or the lane's bit of VCC. A model that writes it assigns it. */
    boolean flag;

    private final List<Slot> slots;
    private final List<BigInteger> values;

    Lane(
        String name,
        HostType result,
        int id,
        int index,
        boolean flag,
        List<Slot> slots,
        List<BigInteger> values) {
      this.name = name;
      this.result = result;
      this.id = id;
      this.index = index;
      this.flag = flag;
      this.slots = slots;
      this.values = values;
    }

    HostType type(int n) {
      return slots.get(n).type();
    }

    int count(int n) {
      return slots.get(n).count();
    }

    /** Integer source {@code n}, extended to 64 bits. */
    long i(int n) {
      return i(n, index % count(n));
    }

    long i(int n, int element) {
      return slots.get(n).element(values.get(n), element);
    }

    BigInteger big(int n) {
      return type(n).isSigned()
          ? BigInteger.valueOf(i(n))
          : new BigInteger(Long.toUnsignedString(i(n)));
    }

    double f(int n) {
      return type(n).decode(i(n));
    }

    double f(int n, int element) {
      return type(n).decode(i(n, element));
    }

    /** Float source {@code n}, with zero for a denormal. */
    double flushed(int n) {
      return flush(f(n));
    }

    /** A value rounded to the result's type, with zero for a denormal. */
    double flush(double value) {
      double rounded = result.round(value);
      return Math.abs(rounded) < result.smallestNormal() ? Math.copySign(0, value) : rounded;
    }

    /** Returns the value, and sets the flag. */
    long flagged(long value, boolean newFlag) {
      flag = newFlag;
      return value;
    }

    /** Returns the value; a scalar instruction sets SCC if it is not zero. */
    long tested(long value) {
      return name.startsWith("s_") ? flagged(value, result.integer(value) != 0) : value;
    }
  }
}
